"""The only code that touches the browser. It shows and listens; `ui` decides."""

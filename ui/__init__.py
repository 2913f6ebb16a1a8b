"""The interface's logic, in plain Python. Only `ui.browser` touches the page."""

"""The browser's own services, wrapped for Python."""

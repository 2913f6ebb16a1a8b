"""Games in progress as they are stored, and those that New game has replaced."""

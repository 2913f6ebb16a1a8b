"""A board on the page, with its viewport and its input."""

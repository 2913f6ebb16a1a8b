"""The cards and screens of a race."""

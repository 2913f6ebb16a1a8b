"""Counting the arrangements of mines that fit a position, and so its exact odds."""

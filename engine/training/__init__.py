"""Exercises for the page's course and drills, and the moments of a game that make one."""

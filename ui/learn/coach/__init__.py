"""Hints, the odds, and why a game was lost."""

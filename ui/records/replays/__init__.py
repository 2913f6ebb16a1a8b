"""Watching a game, and games as replay files."""

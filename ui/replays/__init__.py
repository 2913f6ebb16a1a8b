"""Finished games: watching them again, and taking them in and out as files."""

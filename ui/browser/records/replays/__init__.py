"""The viewer, a game's numbers, and saving a game as a file."""

"""The mistakes and guesses of a finished game."""

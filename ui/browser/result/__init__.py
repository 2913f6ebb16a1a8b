"""The card under a finished game."""

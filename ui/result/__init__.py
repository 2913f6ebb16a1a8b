"""What the card under a finished game says."""

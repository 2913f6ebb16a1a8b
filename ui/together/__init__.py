"""Playing against others: races against the ghost of a finished game."""

"""The solver's findings, as words and as marks on the board."""

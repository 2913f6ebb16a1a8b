"""The list of finished games: reading, sorting, deleting and exporting it."""

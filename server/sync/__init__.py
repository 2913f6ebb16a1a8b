"""Each player's private copy of their records, which their devices share. No rank reads it."""

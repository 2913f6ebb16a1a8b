"""What a player has done: finished games, their statistics, and backups."""

"""Bringing facts into a player's store: from a backup, sync, another player or an old release."""

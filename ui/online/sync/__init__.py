"""Keeping a signed-in player's records the same on the server and on each device."""

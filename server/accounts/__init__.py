"""Players: who is calling, joining, signing in, and what a player has reached."""

"""What a game says and sounds like, and when its board is veiled."""

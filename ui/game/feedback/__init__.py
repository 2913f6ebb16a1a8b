"""What a game says and sounds like."""

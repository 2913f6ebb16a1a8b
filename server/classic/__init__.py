"""The classic API, where a game is played one request a move."""

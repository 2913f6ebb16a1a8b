"""The analysis board, and the screens that bring a position to it or take one away."""

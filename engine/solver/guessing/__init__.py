"""The move that is likeliest to win where none is safe."""

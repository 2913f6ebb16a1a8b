"""The live game: its board, the bars and panels around it, and the level picker."""

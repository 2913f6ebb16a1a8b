"""Writing a game as EVF, and a board as MBF."""

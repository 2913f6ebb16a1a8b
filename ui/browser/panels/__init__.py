"""The parts of the play screen around the board."""

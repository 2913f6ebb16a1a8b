"""One player's facts as one file, written and read a little at a time."""

"""The game being played: its kind, its dealing, its clock, its save and its link."""

"""The numbers that EVF and RMV give to their modes of play."""

STANDARD = 0
NO_GUESS = 5

RECURSIVE_MODES = range(11, 17)
NO_GUESS_MODES = (NO_GUESS, 6, 7, 8, 14, 15, 16)
# A replayed board, cheating, mines that move to forgive a guess, automatic clicks, and no rules.
AIDED_MODES = (1, 2, 9, 10, *RECURSIVE_MODES, 0xFFFF)

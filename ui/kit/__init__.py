"""Tools that know nothing of Minesweeper: markup, signals, tasks, storage and translation."""

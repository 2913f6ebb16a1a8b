"""Where a game's board comes from: a level, a link or a date."""

"""What the formats have in common: binary numbers, dates, modes of play and players' names."""

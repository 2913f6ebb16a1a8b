"""What helps a player to improve: hints, judgements, reviews and the lesson."""

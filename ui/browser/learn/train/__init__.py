"""The Train screen and its drills."""

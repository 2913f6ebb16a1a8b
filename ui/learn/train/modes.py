"""The ways of training. These names are stored with attempts, so they never change."""

LESSON, DAILY, TIMED, PRACTICE, MOMENT = "lesson", "daily", "timed", "practice", "moment"

# The setting of a position from a real game, beside the engine's for generated ones.
OWN_GAME = "own"

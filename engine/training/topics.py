"""What is taught and drilled. A topic is one pattern, or a few that share an idea."""

GUESSING, LARGER_PAIRS = "guessing", "larger pairs"
ONE_NUMBER = ("all mines", "all safe")

# From the simplest to the hardest. The names are stored with attempts, so they never change.
# They are spelt out, so that a schedule can be read without loading the solver.
TOPICS = (
    *(*ONE_NUMBER, "1-1", "1-2", "1-2-1", "1-2-2-1", "1-1 corner", "1-2 corner"),
    *("hole", "1-3", LARGER_PAIRS, "1-3-1 corner", "chain", "mine counting", GUESSING),
)

# Each is counted with the topic that it resembles.
RARE_FORMS = {
    "1-2-1 corner": "1-2-1",
    "1-2-2-1 corner": "1-2-2-1",
    "2-2-2 corner": "1-3-1 corner",
}


def topic_of(name: str) -> str:
    """
    >>> [topic_of(name) for name in ("1-2", "1-4", "2-2", "2-2-2 corner")]
    ['1-2', '1-3', 'larger pairs', '1-3-1 corner']
    """
    if name in TOPICS:
        return name
    return RARE_FORMS.get(name) or ("1-3" if name.startswith("1-") else LARGER_PAIRS)

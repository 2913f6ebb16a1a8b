"""Names that people have typed, as they are safe to show."""

# They join letters in Persian and in emoji. Other invisible characters could disguise a name.
JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def printable(name: str) -> str:
    return "".join(c for c in " ".join(name.split()) if c.isprintable() or c in JOINERS)

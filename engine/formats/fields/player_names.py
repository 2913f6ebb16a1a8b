"""Players' names. Their encoding is the format's own or the caller's, and is never guessed."""

UTF_8 = "utf-8"
_MAX_LENGTH = 100


def check_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError):
        raise ValueError(f"{encoding!r} is not a text encoding, such as cp1252 or gbk") from None


def printable_name(text: str) -> str:
    """One short line, whatever the file holds."""
    words = ("".join(filter(str.isprintable, word)) for word in text[:_MAX_LENGTH].split())
    return " ".join(filter(None, words))

"""Players' names and email addresses: what is allowed, and when two are the same."""

import re
import unicodedata

from server.errors import ApiError

MAX_NAME_LENGTH = 32
MAX_EMAIL_LENGTH = 254

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_EMAIL_IN_TEXT = re.compile(r"\S@\S+\.[^\W\d]{2}")
# Persian spelling and emoji need the two joiners.
_JOINERS = re.compile("[\u200c\u200d]")
# Joiners, variation selectors and blank fillers draw nothing, so they cannot set two names apart.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def clean_name(text: str) -> str:
    name = re.sub(" +", " ", unicodedata.normalize("NFC", text).strip())
    if (
        len(name) > MAX_NAME_LENGTH
        or not _JOINERS.sub("", name).isprintable()
        or not folded(name)
        or _EMAIL_IN_TEXT.search(name)
    ):
        raise ApiError("invalid_name")
    return name


def folded(name: str) -> str:
    """The form in which names are compared: no case, and I, İ, ı and i all one letter."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    letters = _INVISIBLE.sub("", letters).replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFC", letters).split())


def clean_email(text: str) -> str:
    email = text.strip().replace("İ", "i").lower()
    if len(email) > MAX_EMAIL_LENGTH or not email.isprintable() or not _EMAIL.fullmatch(email):
        raise ApiError("invalid_email")
    return email

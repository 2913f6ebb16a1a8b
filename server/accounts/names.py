"""Players' names and email addresses: what is allowed, and when two are the same."""

import re
import unicodedata

from server.errors import ApiError

MAX_NAME_LENGTH = 32
MAX_EMAIL_LENGTH = 254

_MOST_TYPED = 256
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_EMAIL_IN_TEXT = re.compile(r"\S@\S+\.[^\W\d]{2}")
# Marks of direction and of line breaks, which come along when a name is copied from elsewhere.
# The two that reverse letters are not among them, and are refused.
_PASTED_MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")
# Persian spelling and emoji need the two joiners. The flag of a region such as Wales is a black
# flag followed by tags.
_JOINERS_AND_TAGS = re.compile(
    "[\u200c\u200d]|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,6}\U000e007f"
)
# New emoji and ideographs are added here, and a phone may know them before this Python does.
_GROWING_BLOCKS = re.compile("[\U0001f000-\U0001faff\U00020000-\U0002fffd\U00030000-\U0003fffd]")
# Joiners, variation selectors and blank fillers draw nothing, so they cannot set two names apart.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def clean_name(text: str) -> str:
    if len(text) > _MOST_TYPED:
        raise ApiError("invalid_name")
    letters = unicodedata.normalize("NFC", _PASTED_MARKS.sub("", text))
    spaced = "".join(" " if unicodedata.category(letter) == "Zs" else letter for letter in letters)
    name = re.sub(" +", " ", spaced.strip())
    drawn = _JOINERS_AND_TAGS.sub("", name)
    if (
        len(drawn) > MAX_NAME_LENGTH
        or not _GROWING_BLOCKS.sub("", drawn).isprintable()
        or not folded(name)
        or _EMAIL_IN_TEXT.search(name)
    ):
        raise ApiError("invalid_name")
    return name


def folded(name: str) -> str:
    """The form in which names are compared: no case, and I, İ, ı and i all one letter."""
    letters = unicodedata.normalize("NFKD", _PASTED_MARKS.sub("", name))
    letters = unicodedata.normalize("NFKD", letters.casefold())
    letters = _INVISIBLE.sub("", letters).replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFC", letters).split())


def clean_email(text: str) -> str:
    email = text.strip().replace("İ", "i").lower()
    if len(email) > MAX_EMAIL_LENGTH or not email.isprintable() or not _EMAIL.fullmatch(email):
        raise ApiError("invalid_email")
    return email

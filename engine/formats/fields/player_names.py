"""Players' names, from files that do not say how their text is encoded."""

import re

_MAX_LENGTH = 100

# In Windows-1251, a word of three or more Cyrillic letters with at most a leading capital.
_CYRILLIC_WORD = re.compile(rb"(?<![\x80-\xff])[\xa8\xc0-\xff][\xb8\xe0-\xff]{2,}(?![\x80-\xff])")
# In GBK, a common character. Two accented letters inside a Latin word would look the same.
_CHINESE_CHARACTER = re.compile(rb"[\x81-\xf7][\xa1-\xfe](?![a-z])")


def decode_name(raw: bytes) -> str:
    """A printable name from UTF-8 or, failing that, the likeliest Windows code page."""
    text = raw.decode(_likeliest_encoding(raw), "replace")[:_MAX_LENGTH]
    words = ("".join(filter(str.isprintable, word)) for word in text.split())
    return " ".join(filter(None, words))


def _likeliest_encoding(raw: bytes) -> str:
    if _is_valid(raw, "utf-8"):
        return "utf-8"
    if _CYRILLIC_WORD.search(raw):
        return "cp1251"
    if _CHINESE_CHARACTER.search(raw) and _is_valid(raw, "gbk"):
        return "gbk"
    # The Turkish code page is also the Western one, but for a few rare letters.
    return "cp1254"


def _is_valid(raw: bytes, encoding: str) -> bool:
    try:
        raw.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True

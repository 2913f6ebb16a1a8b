"""The language of the names in replay files. Old programs wrote them in Windows' code page."""

from collections.abc import Iterable

# By its name in a browser, each code page and the languages that use it.
_LANGUAGES = {
    "windows-1252": "en ca da de es eu fi fr ga gl id is it ms nb nl nn no pt sv",
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-latn",
    "windows-1251": "be bg kk ky mk mn ru sr uk",
    "windows-1254": "az tr",
    "gbk": "zh zh-hans",
    "big5": "zh-hant zh-hk zh-mo zh-tw",
    "shift_jis": "ja",
    "euc-kr": "ko",
    "windows-1253": "el",
    "windows-1257": "et lt lv",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-874": "th",
    "windows-1258": "vi",
}
ENCODINGS = tuple(_LANGUAGES)
_BY_LANGUAGE = {tag: encoding for encoding, tags in _LANGUAGES.items() for tag in tags.split()}


def encodings_for(preferred: Iterable[str]) -> list[str]:
    """All of them, with those of the browser's languages first."""
    tags = (tag.lower().split("-") for tag in preferred)
    own = (_BY_LANGUAGE.get("-".join(tag[:2])) or _BY_LANGUAGE.get(tag[0]) for tag in tags)
    return [*dict.fromkeys([*filter(None, own), *ENCODINGS])]


def needs_language(name: bytes) -> bool:
    """Whether it is not UTF-8, which serves every language."""
    return name.decode(errors="replace").encode() != name

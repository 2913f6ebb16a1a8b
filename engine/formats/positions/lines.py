"""A position's text as lines, with its header read and its titles and comments dropped."""

import json
import re
import unicodedata
from typing import NamedTuple

from ..limits import MAX_BYTES, MAX_POSITION_CHARACTERS, MAX_POSITION_LINES
from .errors import PositionTextError
from .symbols import SYMBOLS

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SIZE = re.compile(r"(\d{1,5}) ?[x× ] ?(\d{1,5})(?: ?(?:[x×/ ]|with) ?(\d{1,5})(?: ?mines?)?)?")
_SIDE = re.compile(r"(?:(rows|height)|columns|cols|width) ?[:=]? ?(\d{1,5})")
_MINES = r"(?:total |remaining )?(?:mines?|bombs?|mayın(?:lar)?)(?: count| left| remaining)?"
_COUNT = re.compile(rf"({_MINES} ?[:=]? ?(\d{{1,5}})|(\d{{1,5}}) ?{_MINES})\.?(?: ?(?:#|//).*)?")
# Normalising takes quadratic time on a run of accents, so it is given short pieces.
_PIECE = re.compile(r"(?s).{1,30}")
# Editors and emoji add these, and they do not show.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"))
_EMOJI_NAMES = "zero one two three four five six seven eight bomb triangular_flag_on_post"
_EMOJI_NAMES += " boom white_large_square black_large_square blue_square question"
_EMOJI = dict(zip(_EMOJI_NAMES.split(), "012345678💣🚩💥⬜⬛🟦❓", strict=True))
_SPOILER = re.compile(r"\|\|[^|]+\|\||>![^!]{1,9}!<")
# A Markdown fence, or a table's border. Those of `-`, `_` or `#` alone could be cells.
_DECORATION = re.compile(r"\s*+(?:```.*|# ?---+)|(?=.*[+=~:─-╿])[-–—_+=~:|,;\s─-╿]*+")
_WORD = re.compile(r"[^\W\d_]{3,}")


class Line(NamedTuple):
    number: int
    text: str


class Header(NamedTuple):
    width: int | None = None
    height: int | None = None
    mines: int | None = None
    # The count is the one on the game's counter, which leaves out the flags.
    is_less_flags: bool = False


def lines_of(data: str | bytes) -> list[Line]:
    if len(data) > MAX_BYTES:
        raise PositionTextError("too_large", limit=MAX_BYTES >> 20)
    if not isinstance(data, str):
        # It tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte-order mark.
        data = data.decode(json.detect_encoding(data), "replace")
    if re.search(r"[\0-\x08]", data):
        raise PositionTextError("not_text")
    # One character can become 18, so the length is checked again.
    if len(data) > MAX_POSITION_CHARACTERS or len(data := plain(data)) > MAX_POSITION_CHARACTERS:
        raise PositionTextError("too_many_characters", limit=MAX_POSITION_CHARACTERS)
    numbered = enumerate(re.sub("[│┃║]", "|", data).splitlines(), 1)
    lines = [Line(*each) for each in numbered if each[1] and not _DECORATION.fullmatch(each[1])]
    if len(lines) > MAX_POSITION_LINES:
        raise PositionTextError("too_many_lines", limit=MAX_POSITION_LINES)
    return [Line(number, _with_spoilers_covered(text)) for number, text in lines]


def plain(text: str) -> str:
    """The text with one spelling of each character."""
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)
    return re.sub(r":(\w+):", lambda name: _EMOJI.get(name[1], name[0]), text.translate(_INVISIBLE))


def words_of(text: str) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", text)


def width_of(lines: list[Line]) -> int:
    """How many cells the longest line has, near enough to tell a row from a header or labels."""
    rows = [words_of(line.text) for line in lines]
    return max((len(words[0]) if len(words) == 1 else len(words) for words in rows), default=0)


def split_header(lines: list[Line]) -> tuple[Header, list[Line]]:
    """A mine count or a side that is named can be on any line."""
    header, rest = Header(), []
    for number, text in lines:
        words = " ".join(words_of(text)).lstrip("#/* ").replace("*", "").lower()
        if count := _COUNT.fullmatch(words):
            header = _with_mines(header, int(count[2] or count[3]), number)
            header = header._replace(is_less_flags="left" in count[1] or "remaining" in count[1])
        elif side := _SIDE.fullmatch(words):
            cells = int(side[2])
            header = header._replace(height=cells) if side[1] else header._replace(width=cells)
        elif text := _without_comment(text):
            rest.append(Line(number, text))
    rows = [at for at, line in enumerate(rest) if not _is_prose(line.text)]
    # Words among the rows stay, to be refused: they may be a row with typing errors.
    filled = [at for at in rows if words_of(rest[at].text)]
    kept = {*rows, *range(filled[0], filled[-1])} if filled else ()
    return _split_first_line(header, [rest[at] for at in sorted(kept)])


def _split_first_line(header: Header, lines: list[Line]) -> tuple[Header, list[Line]]:
    """Bare numbers are a size or a mine count, unless they are shaped like the rows below."""
    filled = [line for line in lines if words_of(line.text)]
    if not filled:
        return header, lines
    (number, text), *below = filled
    first, width = words_of(text.lower()), width_of(below)
    is_as_long = bool(below) and len(text) == len(below[-1].text)
    words, rest = " ".join(first).lstrip("#/ "), [line for line in lines if line.number > number]
    if re.fullmatch(r"[1-9]\d{0,4}", words) and below and header.mines is None:
        is_row = len(words_of(below[-1].text)) == 1 and width == len(words)
        is_row |= is_as_long and " " in text
        fits = int(words) < sum(len(line.text) for line in below)
        return (header._replace(mines=int(words)), rest) if fits and not is_row else (header, lines)
    if not (size := _SIZE.fullmatch(words)):
        return header, lines
    stated = int(size[1]), int(size[2])
    if words.replace(" ", "").isdigit():
        is_row = stated[0] != width or (len(first) == width and stated != (3, len(below)))
    else:
        has_x = any("x" in line.text.lower() for line in below)
        is_row = has_x and stated[0] != width and (is_as_long or width == len("".join(first)))
    if is_row:
        return header, lines
    header = header._replace(width=stated[0], height=stated[1])
    return _with_mines(header, int(size[3]), number) if size[3] else header, rest


def _with_mines(header: Header, mines: int, line: int) -> Header:
    if header.mines not in (None, mines):
        raise PositionTextError("second_mine_count", line=line)
    return header._replace(mines=mines)


def _with_spoilers_covered(text: str) -> str:
    """Discord hides what is in `||…||`, and Reddit `>!…!<`. A table has single bars too."""
    covered = _SPOILER.sub("■", text)
    return text if "|" in covered else covered


def _without_comment(text: str) -> str:
    """`#` is also a covered cell, so a comment starts at the last one before a word."""
    word = next((w for w in _WORD.finditer(text) if not SYMBOLS.issuperset(w[0].upper())), None)
    marks = list(re.finditer(r"(?<!\S)(?:#(?![A-Z]{3})|//)", text[: word.end()])) if word else []
    return text[: marks[-1].start()].rstrip() if marks else text


def _is_prose(text: str) -> bool:
    """A row with a typing error is not, and nor is a list or a row of column letters."""
    letters = "".join(filter(str.isalpha, text)).upper()
    is_list = re.search(r"""\[(?:\s*+$|[\["'])|\][\],]""", text)
    words = words_of(text.upper())
    is_mostly_cells = 2 * sum(word in SYMBOLS for word in words) > len(words)
    if is_list or is_mostly_cells or _SIZE.fullmatch(" ".join(words).lower()):
        return False
    return len(set(letters) - SYMBOLS) >= 3 and letters[:26] not in ALPHABET

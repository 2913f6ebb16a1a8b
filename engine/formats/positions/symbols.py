"""What the symbols of a position mean. That depends on which are used, and never on where."""

from collections.abc import Mapping

from .errors import PositionTextError

# The symbol of a cell that is left blank.
SPACE = "SPACE"
DIGITS = frozenset("012345678")
FACES = {"covered": ".", "empty": "0", "flag": "F"}
COVERED = frozenset([*"HIUX#■█▓▒", "-1", "10"])
FLAGS = frozenset([*"FM!⚑🚩💣", "11"])
_FIXED = {d: d for d in DIGITS} | dict.fromkeys(COVERED, ".") | dict.fromkeys(FLAGS, "F")
# Covered cells to some people, and empty ones to others.
_BLANKS = frozenset([*".-_O·•–—□░⬜⬛🟦", SPACE])
# Marks on covered cells, or the covered cells themselves if no other symbol is.
_MARKS = {"?": "?", "❓": "?", "*": "F"}
SYMBOLS = frozenset([*_FIXED, *_BLANKS, *_MARKS])


def faces_of(used: set[str], given: Mapping[str, str]) -> dict[str, str]:
    """The face of each symbol that is used. All of those are in `SYMBOLS` or in `given`."""
    if len(used) == 2 and used & {"*", "X", "💣"} and used & (_BLANKS | {"0"}):
        raise PositionTextError("mines_only")
    faces = {symbol: face for symbol, face in {**_FIXED, **given}.items() if symbol in used}
    blanks, marks = used & _BLANKS - faces.keys(), used & _MARKS.keys() - faces.keys()
    if blanks:
        faces |= _blank_faces(blanks, marks, set(faces.values()))
    for mark in filter(marks.__contains__, _MARKS):
        faces[mark] = _MARKS[mark] if "." in faces.values() else "."
    return faces


def _blank_faces(blanks: set[str], marks: set[str], settled: set[str]) -> dict[str, str]:
    printed = blanks - {SPACE}
    if "0" in settled:
        if SPACE not in blanks:
            return dict.fromkeys(blanks, ".")
        raise _ambiguous({SPACE})
    if "." in settled:
        if len(blanks) == 1:
            return dict.fromkeys(blanks, "0")
        raise _ambiguous(blanks)
    if len(printed) == 1 and (SPACE in blanks or not marks):
        return {SPACE: "0"} | dict.fromkeys(printed, ".")
    # Beside `.`, a question mark may be only a mark, as it is in a view.
    if len(blanks) == 1 and marks == {"?"} and "." not in blanks:
        return dict.fromkeys(blanks, "0")
    raise _ambiguous(blanks | marks)


def _ambiguous(symbols: set[str]) -> PositionTextError:
    named = sorted(symbol.lower() for symbol in symbols)
    # A question mark is on a covered cell whatever the rest mean.
    choices = {
        symbol: ("covered", "flag" if symbol == "*" else "empty")
        for symbol in named
        if _MARKS.get(symbol) != "?"
    }
    return PositionTextError("ambiguous", choices, symbols=", ".join(map(repr, named)))

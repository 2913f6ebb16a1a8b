"""What the symbols of a position mean. That depends on which are used, and never on where."""

from collections.abc import Mapping, Set

from .errors import PositionTextError

# The symbol of a cell that is left blank.
SPACE = "SPACE"
FACES = {"covered": ".", "empty": "0", "flag": "F"}
DIGITS = frozenset("012345678")
FLAGS = frozenset([*"FM!⚑🚩💣", "11"])
_COVERED = frozenset([*"HIUX#■█▓▒", "-1", "10"])
BLANKS = frozenset(".-_O·•–—□░⬜⬛🟦")

# Symbols, and their face if: none above is covered; one is; one is, and 0 is used. None asks.
_TABLE: tuple[tuple[Set[str], str | None, str, str | None], ...] = (
    (FLAGS, "F", "F", "F"),
    (_COVERED, ".", ".", "."),
    ({"."}, ".", "0", "."),
    ({"?", "❓"}, ".", "?", "?"),
    (BLANKS - {"."}, ".", "0", "."),
    ({"*"}, ".", "F", "F"),
    ({SPACE}, None, "0", None),
)
SYMBOLS = DIGITS.union(*(row[0] for row in _TABLE))


def faces_of(used: set[str], given: Mapping[str, str]) -> dict[str, str]:
    """The face of each symbol that is used. All of those are in `SYMBOLS` or in `given`."""
    if len(used) == 2 and used & {"*", "X", "💣"} and used & {"0", SPACE, *BLANKS}:
        raise PositionTextError("mines_only")
    faces = {symbol: given.get(symbol, symbol) for symbol in used & {*DIGITS, *given}}
    has_zero, rest = "0" in faces.values(), used - faces.keys()
    rivals = rest & BLANKS
    if "." not in faces.values() and rest.isdisjoint(_COVERED):
        rivals |= rest & ({"*", "?", "❓"} if "." in rest else {"*"})
    if not has_zero and len(rivals) > 1 and rivals & BLANKS:
        raise _ambiguous(rivals)
    for symbols, *choices in _TABLE:
        face = choices[1 + has_zero if "." in faces.values() else 0]
        if SPACE in rest & symbols and (face is None or "0" in faces.values()):
            raise _ambiguous({SPACE} if has_zero else {SPACE} | rest & BLANKS)
        faces |= dict.fromkeys(rest & symbols, str(face))
    return faces


def _ambiguous(symbols: set[str]) -> PositionTextError:
    named = sorted(symbol.lower() for symbol in symbols)
    # A question mark is on a covered cell whatever the rest mean.
    choices = {s: ("covered", "flag" if s == "*" else "empty") for s in named if s not in "?❓"}
    return PositionTextError("ambiguous", choices, symbols=", ".join(map(repr, named)))

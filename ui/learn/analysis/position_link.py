"""A position in a link: the mine count and then the rows, as in `?position=2-HHH-121-000`."""

import re

from engine.board import MAX_FILE_SIDE
from engine.position import Position
from ui.game.boards.links import LinkError
from ui.kit.translation import Message

# Many servers refuse an address that is much longer.
_LONGEST_LINK = 7500
# X is a mine that was hit in a game that went on.
_FROM_LINK = str.maketrans("HX", ".@")
_TO_LINK = str.maketrans(".?@", "HHX")


def encode(position: Position) -> str:
    return "-".join([str(position.mines), *position.view()]).translate(_TO_LINK)


def decode(code: str) -> Position:
    """Raises LinkError. No arrangement of mines need fit the position."""
    count, *rows = code.upper().split("-")
    if not re.fullmatch("[0-9]{1,5}", count) or not any(rows):
        raise LinkError(Message("analysis.link.form"))
    if stray := re.search("[^0-8HFX]", "".join(rows)):
        raise LinkError(Message("analysis.link.symbol", {"symbol": stray[0]}))
    if max(len(rows), *map(len, rows)) > MAX_FILE_SIDE:
        raise LinkError(Message("analysis.link.size", {"limit": MAX_FILE_SIDE}))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise LinkError(Message("analysis.link.row", {"row": number}))
    return Position.from_view([row.translate(_FROM_LINK) for row in rows], int(count))


def link_to(position: Position) -> str | None:
    """The query string, or None for a board that is too large for a link."""
    code = encode(position)
    return f"?position={code}" if len(code) <= _LONGEST_LINK else None

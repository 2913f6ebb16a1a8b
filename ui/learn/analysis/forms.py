"""The size and the mine count, as a player types them."""

import re

from engine.board import MAX_FILE_SIDE
from engine.spec import MAX_SIDE
from ui.game.boards.links import whole_number
from ui.kit.translation import Message
from ui.learn.analysis.draft import Draft


class FormError(ValueError):
    def __init__(self, message: Message) -> None:
        super().__init__(message.key)
        self.message = message


def with_count(draft: Draft, text: str, *, as_mines_left: bool) -> Draft:
    """Raises FormError. With too many flags, a game's counter goes below zero."""
    flags = draft.position.flags.bit_count() if as_mines_left else 0
    width, height = draft.position.size
    count = _count(text, -flags, width * height - flags)
    return draft.counted(count, as_mines_left=as_mines_left)


def with_size(draft: Draft, width: str, height: str, mines: str, *, keep_cells: bool) -> Draft:
    """Raises FormError."""
    sides = {"width": whole_number(width), "height": whole_number(height)}
    for name, side in sides.items():
        if not 1 <= side <= MAX_SIDE:
            raise FormError(Message(f"limit.{name}", {"low": 1, "high": MAX_SIDE}))
    count = _count(mines, 0, sides["width"] * sides["height"])
    return (draft.resized if keep_cells else Draft.empty)(sides["width"], sides["height"], count)


def _count(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text) or not low <= int(text) <= high:
        raise FormError(Message("analysis.count.limits", {"low": low, "high": high}))
    return int(text)


def mine_total(text: str) -> int:
    """For a position whose size is not yet known. Raises FormError."""
    return _count(text, 0, MAX_FILE_SIDE * MAX_FILE_SIDE)

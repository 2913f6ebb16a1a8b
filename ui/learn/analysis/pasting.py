"""Reading a pasted text, a link or a file, with a question for whatever it leaves open."""

import json
import re
from typing import NamedTuple

from engine.formats import MAX_BYTES, PositionTextError, read_position
from engine.formats.positions.symbols import SPACE
from engine.position import Position
from ui.game.boards.links import LinkError
from ui.game.boards.pasted_links import link_parameters
from ui.kit.translation import Message
from ui.learn.analysis.position_link import decode

# One byte more than the reader takes, so that it refuses a longer file by name.
MOST_BYTES_READ = MAX_BYTES + 1

_SHORT = 10_000
_LONGEST_PREVIEW = 200_000
_LINK = re.compile(r"[?&](position=[^&]*)")


class Unread(NamedTuple):
    """Why there is no position yet. It may ask for the mine count, or what a `symbol` means."""

    reason: Message
    asks_for_mines: bool = False
    symbol: str | None = None
    meanings: tuple[str, ...] = ()

    @property
    def question(self) -> Message:
        if self.symbol == SPACE:
            return Message("analysis.paste.which_space")
        return Message("analysis.paste.which", {"symbol": f"“{self.symbol}”"})


class Pasted:
    """`mines` and `meanings` are the player's answers so far."""

    def __init__(self, data: str | bytes) -> None:
        self.data = data
        self.mines: int | None = None
        self.meanings: dict[str, str] = {}

    @property
    def is_long(self) -> bool:
        """Whether the page will pause while it is read."""
        return len(self.data) > _SHORT

    @property
    def preview(self) -> str:
        """The text to show beside a question, and to mend. It is empty if there is too much."""
        if isinstance(self.data, str):
            return self.data
        if len(self.data) > _LONGEST_PREVIEW:
            return ""
        return self.data.decode(json.detect_encoding(self.data), "replace")

    def read(self) -> Position | Unread:
        try:
            if isinstance(self.data, str) and (link := _LINK.search(self.data)):
                return decode(link_parameters(link[1])["position"])
            return Position.from_view(*read_position(self.data, self.mines, meanings=self.meanings))
        except LinkError as error:
            return Unread(Message("analysis.link.refused", {"reason": error.message}))
        except PositionTextError as error:
            reason = Message(f"position_text.{error.code}", error.values)
            symbol, meanings = next(iter(error.choices.items()), (None, ()))
            return Unread(reason, error.code == "no_mine_count", symbol, meanings)

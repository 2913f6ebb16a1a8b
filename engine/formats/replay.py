"""A file's game, in the engine's terms."""

from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from ..board import Board
from ..game import Status
from ..move import Move
from .recording import Event


class Pointer(NamedTuple):
    """The path of the player's pointer. Positions are worked out only when asked for."""

    events: list[Event]
    start_ms: int
    cell_size: int

    def at(self, t: int) -> tuple[float, float]:
        """Where it was at this game time, in cells: (0.5, 0.5) is the middle of the first cell.

        It may be off the board.
        """
        seen = bisect_right(self.events, t + self.start_ms, key=itemgetter(0))
        _, _, x, y = self.events[max(seen - 1, 0)]
        return x / self.cell_size, y / self.cell_size


class Replay(NamedTuple):
    """What a file holds. A board file has no moves, and None for all that describes a game.

    `left` and `right` include clicks outside the board, which are not among the moves.
    """

    format: str
    board: Board
    moves: tuple[Move, ...] = ()
    player: str = ""
    status: Status | None = None
    time_ms: int | None = None
    left: int | None = None
    right: int | None = None
    double: int | None = None
    pointer: Pointer | None = None

"""A file's game, in the engine's terms."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from ..board import Board
from ..move import Move
from ..position import Status
from ..tally import Miss
from .parsed_file import Event

# A time in milliseconds, and x and y in cells: (0.5, 0.5) is the middle of the first cell.
Sample = tuple[int, float, float]


class Pointer(NamedTuple):
    """The path of the player's pointer. Positions are worked out only when asked for."""

    events: list[Event]
    start_ms: int
    cell_size: int
    # The indexes of the events from the first opening to the end of the game.
    played: range = range(0)

    def at(self, t: int) -> tuple[float, float]:
        """Where it was at this game time, in cells: (0.5, 0.5) is the middle of the first cell.

        It may be off the board.
        """
        seen = bisect_right(self.events, t + self.start_ms, key=itemgetter(0))
        _, _, x, y = self.events[max(seen - 1, 0)]
        return x / self.cell_size, y / self.cell_size


class Replay(NamedTuple):
    """What a file holds. A board file has no moves, and None for all that describes a game.

    `left` and `right` include the `misses`, the clicks outside the board, which are not moves.
    `started` is in UTC, or naive where the file gives the player's clock without its zone.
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
    misses: tuple[Miss, ...] = ()
    started: datetime | None = None
    no_guess: bool = False
    aided: bool = False
    # The name as the file has it, unless the format says how it is encoded.
    player_bytes: bytes | None = None

    def path(self) -> list[Sample]:
        """Where the pointer went from the first opening to the end, on the clock of the moves."""
        return [sample for sample, _ in groupby(_sample_of_each_event(self))]


def _sample_of_each_event(replay: Replay) -> Iterator[Sample]:
    if replay.pointer is None:
        return
    events, start_ms, size, played = replay.pointer
    # EVF gives this corner for every place outside the board, so the pointer was not there.
    unknown = replay.board.width * size, replay.board.height * size
    latest = 0
    for t, name, x, y in islice(events, played.start, played.stop):
        latest = max(latest, t - start_ms)
        if name not in ("pf", "mt") and (x, y) != unknown:
            yield min(latest, replay.time_ms or 0), x / size, y / size

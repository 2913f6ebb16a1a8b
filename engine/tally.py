"""The numbers of one game."""

from collections.abc import Iterable
from typing import NamedTuple

from .board import Board
from .game import Game
from .metrics import measure
from .move import Move
from .position import Status

_CLICK_KINDS = {"open": "left", "chord": "double"}


class Miss(NamedTuple):
    """A `left` or `right` click that counts but is no move, as it fell outside the board."""

    t: int
    kind: str


class Clicks(NamedTuple):
    """How many clicks of one kind were made, and how many of those changed nothing."""

    total: int
    wasted: int


class Tally(NamedTuple):
    """`left` counts `open` moves, `double` chords and `right` marks, whatever device made them."""

    status: Status
    time_ms: int
    bbbv_solved: int
    bbbv: int
    left: Clicks
    right: Clicks
    double: Clicks
    used_flags: bool
    mines_hit: int = 0

    @property
    def clicks(self) -> Clicks:
        """The three kinds together."""
        kinds = self.left, self.right, self.double
        return Clicks(sum(kind.total for kind in kinds), sum(kind.wasted for kind in kinds))

    @property
    def bbbv_per_second(self) -> float | None:
        """None for a game that took no time."""
        return self.bbbv_solved * 1000 / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        """3BV solved per click, which chords can lift above 1. None before the first click."""
        clicks = self.clicks.total
        return self.bbbv_solved / clicks if clicks else None


def tally(
    board: Board, moves: Iterable[Move], misses: Iterable[Miss] = (), *, plays_on: bool = False
) -> Tally:
    """Count a log up to its deciding move. The time runs from the first opening.

    `misses` are on the clock of the moves, and count as wasted clicks. `plays_on` is as for a
    `Game`, and adds nothing to the time.

    >>> moves = [Move(0, "open", 0, 0), Move(300, "chord", 0, 0), Move(500, "open", 2, 0)]
    >>> numbers = tally(Board.from_rows([".*."]), moves)
    >>> numbers.bbbv_per_second, numbers.clicks
    (4.0, Clicks(total=3, wasted=1))
    """
    game = Game(board, plays_on=plays_on)
    changes: dict[str, list[bool]] = {"left": [], "double": [], "right": []}
    start_ms: int | None = None
    time_ms = 0
    used_flags = False
    for move in moves:
        changed = game.apply(move) != 0
        changes[_CLICK_KINDS.get(move.kind, "right")].append(changed)
        used_flags |= changed and move.kind == "flag"
        if start_ms is None and changed and move.kind == "open":
            start_ms = move.t
        if start_ms is not None:
            time_ms = max(time_ms, move.t - start_ms)
        if game.status != "playing":
            break
    for miss in misses:
        if game.status == "playing" or miss.t <= (start_ms or 0) + time_ms:
            changes[miss.kind].append(False)
    metrics = measure(board)
    left, double, right = (Clicks(len(made), made.count(False)) for made in changes.values())
    solved = metrics.solved(game.opened)
    return Tally(
        game.status, time_ms, solved, metrics.bbbv, left, right, double, used_flags, game.mines_hit
    )

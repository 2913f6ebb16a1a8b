"""Games that are as costly as the limits allow, for the benchmarks of stalls."""

from functools import cache
from random import Random

from engine import Board, Move, Spec, generate
from engine.formats import write_evf
from engine.formats.limits import MAX_MOVES
from tests.e2e.player import SEED
from tests.engine.formats import samples

LARGEST = Spec(100, 100, 2000)
FIRST = 50, 50


def scattered_game(clicks: int) -> tuple[Board, list[Move]]:
    """Lucky clicks all over the largest board, which leave positions that are hard to count."""
    board = generate(LARGEST, SEED, *FIRST)
    cells = [FIRST, *Random(0).sample(board.grid.cells(board.safe), clicks - 1)]
    return board, [Move(100 * number, "open", *cell) for number, cell in enumerate(cells)]


@cache
def long_files() -> dict[str, bytes]:
    """By extension, a game of as many clicks as a file may hold. Most set or clear one flag."""
    board = generate(LARGEST, SEED, *FIRST)
    mine = board.grid.cells(board.mine_mask)[-1]
    marks = (Move(10 * n, "flag" if n % 2 else "clear", *mine) for n in range(1, MAX_MOVES))
    events = samples.GAME[:2]
    events += [(10 * n, name, 0, 0) for n in range(1, MAX_MOVES) for name in ("rc", "rr")]
    return {
        "evf": write_evf(board, [Move(0, "open", *FIRST), *marks]),
        "avf": samples.avf(events),  # type: ignore[no-untyped-call]
        "mvf": samples.mvf(7, events),  # type: ignore[no-untyped-call]
        "rmv": samples.rmv(2, events[1:]),  # type: ignore[no-untyped-call]
        "rawvf": samples.rawvf(events),  # type: ignore[no-untyped-call]
    }

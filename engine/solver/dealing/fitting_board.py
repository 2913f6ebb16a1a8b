"""A board that fits a position, with every arrangement of the mines equally likely.

It uses only integers and the seed's stream, so a seed gives the same board everywhere.
"""

from bisect import bisect_right
from itertools import accumulate

from ...board import Board
from ...grid import indices
from ...random_stream import RandomStream
from ...slices import Slices, batches
from ..budget import STEPS_FOR_A_CELL, Budget
from ..counting.arrangements import Arrangements, weights_after

_WORD_BITS = 32
_MINES_IN_A_SLICE = 500


def fitting_board(arrangements: Arrangements, seed: bytes) -> Slices[Board]:
    stream, pace = RandomStream(seed, "fitting"), Budget(None)
    # For each part, the ways to finish after it, by how many spare mines are taken by then.
    onward = [arrangements.weights]
    for part in arrangements.flexible[:0:-1]:
        onward.append((yield from weights_after([part], onward[-1], pace)))
    shares, taken = [(sweep, 0) for sweep in arrangements.fixed], 0
    for sweep, counts in arrangements.flexible:
        weights = onward.pop()
        ends = list(accumulate(ways * weights[taken + n] for n, ways in enumerate(counts)))
        spare = bisect_right(ends, _below(stream, ends[-1]))
        shares.append((sweep, spare))
        taken += spare

    mines = arrangements.mines
    for sweep, spare in shares:
        mines |= sweep.numbered(spare, _below(stream, sweep.by_mines[spare]))
        if pace.ends_slice(STEPS_FOR_A_CELL * len(sweep.groups)):
            yield 0.0
    others = stream.sample(list(indices(arrangements.elsewhere)), arrangements.spare - taken)
    for batch in batches(others, _MINES_IN_A_SLICE):
        mines |= sum(1 << index for index in batch)
        yield 1.0
    return Board(arrangements.position.grid, mines)


def _below(stream: RandomStream, bound: int) -> int:
    """As `stream.below`, for a bound of any length."""
    bits = (bound - 1).bit_length()
    while True:
        number = 0
        for _ in range(0, bits, _WORD_BITS):
            number = number << _WORD_BITS | stream.below(1 << _WORD_BITS)
        if (number := number & (1 << bits) - 1) < bound:
            return number

"""Dealing boards that never need a guess.

Scatter the mines, then play the board. Wherever play is stuck, move a mine and carry on. Play it
again from the start until one whole pass needs no repair: that pass is the proof.

A seed must give the same board for ever, so every constant and every draw from the stream here is
frozen. The exact counter is asked only what is true, on parts of a bounded size and with no budget
of its own, so it can be improved without changing a board.
"""

from ...board import Board
from ...grid import Grid, Mask
from ...position import Position
from ...random_stream import RandomStream
from ...slices import Slices, finish
from ...spec import GRADES, Spec
from ..budget import Budget
from ..constraints import simplified
from ..counting.components import components
from ..counting.odds import Odds
from ..counting.sweep import Sweep
from .peeking_solver import PeekingSolver

# A step is one round of single numbers over the whole board.
_PAIR_STEPS = 12
_REPAIR_STEPS = 4
_EXACT_STEPS_PER_NUMBER = 8
_BASE_STEPS = 400_000
_STEPS_PER_CELL = 60
_SLICE_STEPS = 600
# A tiny board has few arrangements to try, so it is given up on much sooner.
_TINY_CELLS = 9
_TINY_BASE_STEPS = 3_000

_EVEN_PASSES = 6
_PASSES = 60
# Repairs can go round in circles; past this many in a pass, the mines are scattered afresh.
_REPAIRS_PER_CELL = 4
_ENDGAME_CELLS = 16
_HARD_CELLS = 32
_HARD_STEPS_PER_PASS = 4


class Dealer:
    """One attempt, within a budget of steps, to deal `spec` with the cells `clear` left open."""

    def __init__(self, spec: Spec, seed: bytes, grid: Grid, first: Mask, clear: Mask) -> None:
        self._spec = spec
        self._grid = grid
        self._first = first
        self._allowed = grid.full & ~clear
        self._stream = RandomStream(seed, "no guess")
        self._peeking = PeekingSolver(grid)
        self._mines = 0
        self._steps = 0
        base = _TINY_BASE_STEPS if spec.cells <= _TINY_CELLS else _BASE_STEPS
        self._limit = base + _STEPS_PER_CELL * spec.cells
        self._passes = 0
        self._next_pause = 0

    def deal(self) -> Slices[Board | None]:
        """Yield progress, and return the board, or None once the steps have run out."""
        if self._spec.is_strip:
            return Board(self._grid, self._wall())
        bits = f"{self._allowed:b}"[::-1]
        candidates = [index for index, bit in enumerate(bits) if bit == "1"]
        while self._steps < self._limit:
            chosen = self._stream.sample(candidates, self._spec.mines)
            self._mines = sum(1 << index for index in chosen)
            self._steps += self._spec.mines
            for number in range(_PASSES):
                outcome = yield from self._play(evenly=number < _EVEN_PASSES)
                self._passes += 1
                if outcome in GRADES and self._spec.grade in (None, outcome):
                    return Board(self._grid, self._mines)
                if outcome != "repaired":
                    break
        return None

    def _play(self, evenly: bool) -> Slices[str]:
        """Play to the end. Returns `abandoned`, `repaired`, or else the grade that it needed."""
        grid, peeking, grade = self._grid, self._peeking, self._spec.grade
        unknown = grid.full ^ self._first
        paired = False
        repairs = hard_steps = 0
        while unknown & ~self._mines:
            if self._steps >= self._limit or repairs > _REPAIRS_PER_CELL * self._spec.cells:
                return "abandoned"
            if self._steps >= self._next_pause:
                yield self._pause(unknown)
            self._steps += 1
            seen = (self._mines, grid.full & ~(unknown | self._mines), unknown)
            settled = peeking.single(*seen)
            if not settled and grade != "easy":
                self._steps += _PAIR_STEPS
                settled = peeking.pair(*seen)
                paired |= bool(settled)
            if not settled and grade in (None, "hard"):
                if not unknown & self._mines:
                    # The count shows that the rest is safe, but that is too plain to call hard.
                    break
                thorough = grade == "hard" and hard_steps < _HARD_STEPS_PER_PASS
                settled = self._exact(unknown, thorough)
                hard_steps += bool(settled & ~self._mines)
            if settled:
                unknown ^= settled
            else:
                self._repair(unknown, evenly)
                repairs += 1
        if repairs:
            return "repaired"
        return "hard" if hard_steps else "medium" if paired else "easy"

    def _exact(self, unknown: Mask, thorough: bool) -> Mask:
        """The cells settled by the count in an endgame or, if thorough, by several numbers."""
        endgame = unknown.bit_count() <= (_HARD_CELLS if thorough else _ENDGAME_CELLS)
        if not (endgame or thorough):
            return 0
        board = Board(self._grid, self._mines)
        position = Position.from_board(board, board.safe & ~unknown, unknown)
        self._steps += _EXACT_STEPS_PER_NUMBER * (1 + position.frontier.bit_count())
        if endgame:
            odds = finish(Odds.of(position, Budget(None)))
            return odds.safe | odds.mines
        _, _, constraints = simplified(position)
        unlimited = Budget(None)
        return sum(
            sum(finish(Sweep.of(component, unlimited)).certain())
            for component in finish(components(list(constraints), unlimited))
            if component.cells.bit_count() <= _HARD_CELLS
        )

    def _repair(self, unknown: Mask, evenly: bool) -> None:
        """Move one mine that is in the way.

        Sent anywhere, it keeps the mines evenly spread but may spoil what is already solved, and
        on a dense board that never ends. A cell that is still unknown spoils nothing.
        """
        self._steps += _REPAIR_STEPS
        grid, mines = self._grid, self._mines
        near_open = grid.dilate(grid.full & ~(unknown | mines))
        source = self._pick(
            mines & unknown & near_open
            or mines & near_open & grid.dilate(unknown & ~mines)
            or mines & near_open
        )
        free = self._allowed & ~mines
        if not evenly:
            free = free & unknown & ~near_open or free
        self._mines ^= source | self._pick(free or source)

    def _pick(self, cells: Mask) -> Mask:
        """One of a mask's cells, each equally likely."""
        rank = self._stream.below(cells.bit_count())
        low, high = 0, cells.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (cells >> middle).bit_count() > rank:
                low = middle
            else:
                high = middle
        return 1 << low

    def _wall(self) -> Mask:
        """Mines right across a strip. Its numbers cannot tell one side from the other."""
        grid = self._grid
        places = self._allowed
        if self._spec.grade == "easy":
            # With the wall anywhere but at an end, only the mine count proves the far side safe.
            places &= grid.mask([(0, 0), (grid.width - 1, grid.height - 1)])
        x, y = grid.cell(self._pick(places).bit_length() - 1)
        if grid.width < grid.height:
            return grid.rectangle(0, y, grid.width, 1)
        return grid.rectangle(x, 0, 1, grid.height)

    def _pause(self, unknown: Mask) -> float:
        """Progress so far. The passes to come are unknown, so each covers part of what is left."""
        cells = self._spec.cells
        self._next_pause = self._steps + _SLICE_STEPS // (1 + cells // 2000)
        passes = self._passes + 1 - unknown.bit_count() / cells
        return passes / (passes + 3)

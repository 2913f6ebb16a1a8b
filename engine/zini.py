"""Greedy ZiNi: an estimate of the fewest clicks that clear a board with flags and chords.

A cell's premium is the clicks saved by chording on it: the 3BV that the chord would solve, less the
flags it needs, the chord itself, and a click to open the cell if it is covered. Each step chords on
the best cell or, when every premium is negative, clicks the first unsolved 3BV. Ties go to the
first cell in column order, as in Minesweeper Arbiter, whose figure this equals.
"""

from heapq import heapify, heappop, heappush

from .board import Board


def greedy_zini(board: Board) -> int:
    return _GreedyGame(board).run()


class _GreedyGame:
    """One greedy game. Cells are numbered down each column in turn, inside a border of padding."""

    def __init__(self, board: Board) -> None:
        stride = board.height + 2
        columns = (" " + "".join(column) + " " for column in zip(*board.rows(), strict=True))
        layout = " " * stride + "".join(columns) + " " * stride
        self._block = [dx * stride + dy for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        self._safe = [symbol == "." for symbol in layout]
        self._covered = self._safe.copy()
        self._unflagged = [symbol == "*" for symbol in layout]
        # The cells that solve a 3BV when opened, each with all the cells that it opens.
        self._targets: dict[int, list[int]] = {}
        self._zeros: set[int] = set()
        self._premiums: list[int] = []
        # Outdated entries stay in the heap, and are passed over when they come up.
        self._heap: list[tuple[int, int]] = []
        self._weigh_cells()

    def _weigh_cells(self) -> None:
        mines = [cell for cell, mine in enumerate(self._unflagged) if mine]
        numbers = self._count_around(mines)
        safe_cells = [cell for cell, safe in enumerate(self._safe) if safe]
        zeros = [cell for cell in safe_cells if not numbers[cell]]
        zeros_around = self._count_around(zeros)
        lone_cells = [cell for cell in safe_cells if not zeros_around[cell]]
        lone_around = self._count_around(lone_cells)

        self._targets = {cell: [cell] for cell in lone_cells}
        self._zeros = set(zeros)
        self._premiums = [
            lone - number - 2 for lone, number in zip(lone_around, numbers, strict=True)
        ]
        for zero in zeros:
            if zero not in self._targets:
                self._add_opening(zero)
        self._heap = [(-self._premiums[cell], cell) for cell in safe_cells if self._pays(cell)]
        heapify(self._heap)

    def run(self) -> int:
        clicks = 0
        for target in sorted(self._targets):
            while (cell := self._best_chord()) is not None:
                clicks += self._chord(cell)
            if self._covered[target]:
                self._open(target)
                clicks += 1
        return clicks

    def _count_around(self, cells: list[int]) -> list[int]:
        """For every cell, how many of these are in its 3x3 block."""
        counts = [0] * len(self._safe)
        for offset in self._block:
            for cell in cells:
                counts[cell + offset] += 1
        return counts

    def _add_opening(self, start: int) -> None:
        opening, seen = [start], {start}
        for cell in opening:
            self._premiums[cell] += 1
            if cell in self._zeros:
                self._targets[cell] = opening
                for offset in self._block:
                    if self._safe[neighbour := cell + offset] and neighbour not in seen:
                        seen.add(neighbour)
                        opening.append(neighbour)

    def _pays(self, cell: int) -> bool:
        return self._premiums[cell] >= 0 and self._safe[cell]

    def _best_chord(self) -> int | None:
        while self._heap:
            negated, cell = heappop(self._heap)
            if self._premiums[cell] == -negated:
                return cell
        return None

    def _chord(self, centre: int) -> int:
        """Open, flag around and chord on a cell, and return how many clicks that took."""
        clicks = 2 if self._covered[centre] else 1
        for offset in self._block:
            cell = centre + offset
            if self._unflagged[cell]:
                self._unflagged[cell] = False
                self._adjust_around(cell, +1)
                clicks += 1
            elif self._covered[cell]:
                self._open(cell)
        return clicks

    def _open(self, cell: int) -> None:
        if cell in self._zeros:
            for member in self._targets[cell]:
                # A covered cell's premium is unchanged: it loses the opening's 3BV, but no longer
                # needs a click to open it.
                if not self._covered[member]:
                    self._adjust(member, -1)
                self._covered[member] = False
            return
        self._covered[cell] = False
        self._adjust(cell, +1)
        if cell in self._targets:
            self._adjust_around(cell, -1)

    def _adjust_around(self, centre: int, change: int) -> None:
        for offset in self._block:
            self._adjust(centre + offset, change)

    def _adjust(self, cell: int, change: int) -> None:
        self._premiums[cell] += change
        if self._pays(cell):
            heappush(self._heap, (-self._premiums[cell], cell))

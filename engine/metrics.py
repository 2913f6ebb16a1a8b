"""How much work a board is."""

from functools import cached_property

from .board import Board
from .grid import Mask


class Metrics:
    """A board's 3BV (the fewest left clicks that clear it), openings, islands and ZiNi."""

    def __init__(self, board: Board) -> None:
        grid = board.grid
        self._board = board
        self._opening_masks = list(grid.groups(board.zeros))
        self._lone_cells = board.safe & ~grid.dilate(board.zeros)
        self.openings = len(self._opening_masks)
        self.bbbv = self.openings + self._lone_cells.bit_count()

    @property
    def islands(self) -> int:
        return sum(1 for _ in self._board.grid.groups(self._lone_cells))

    @cached_property
    def zini(self) -> int:
        """An estimate of the fewest clicks that clear the board with flags and chords."""
        # Imported here so that the page does not load it before a game can start.
        from .zini import greedy_zini

        return greedy_zini(self._board)

    def solved(self, opened: Mask) -> int:
        """The 3BV done once the cells of this mask are open. An opening counts with its last 0."""
        openings = sum(1 for opening in self._opening_masks if not opening & ~opened)
        return openings + (self._lone_cells & opened).bit_count()

    def solved_by(self, latest: Mask, opened: Mask) -> int:
        """The part of `solved(opened)` that the `latest` of those cells brought."""
        solved = (self._lone_cells & latest).bit_count()
        if zeros := latest & self._board.zeros:
            touched = (opening for opening in self._opening_masks if opening & zeros)
            solved += sum(1 for opening in touched if not opening & ~opened)
        return solved


def measure(board: Board) -> Metrics:
    return Metrics(board)

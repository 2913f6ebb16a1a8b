"""How much work a board is."""

from engine.board import Board


class Metrics:
    """A board's 3BV (the fewest left clicks that clear it), openings and islands."""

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

    def solved(self, opened: int) -> int:
        """The 3BV done once the cells of this mask are open. An opening counts with its last 0."""
        openings = sum(1 for opening in self._opening_masks if not opening & ~opened)
        return openings + (self._lone_cells & opened).bit_count()


def measure(board: Board) -> Metrics:
    return Metrics(board)

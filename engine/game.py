"""A board being played."""

from collections.abc import Iterable

from .board import Board
from .grid import Mask
from .move import KINDS, Move, MoveError
from .position import Position, Status


class Game:
    """A board, and what a log of moves has done to it.

    If it `plays_on`, it cannot be lost: a mine that is opened is marked for good, and counts as a
    flag. What that costs is for the caller to say.

    >>> game = Game(Board.from_rows(["*.*."]), [Move(0, "open", 0, 0)], plays_on=True)
    >>> game.status, game.view(), game.mines_hit, game.mines_left
    ('playing', ['@...'], 1, 1)
    """

    def __init__(self, board: Board, moves: Iterable[Move] = (), plays_on: bool = False) -> None:
        self.board = board
        self.plays_on = plays_on
        self.grid = board.grid
        self.status: Status = "playing"
        self.opened: Mask = 0
        self.flags: Mask = 0
        self.questions: Mask = 0
        self.exploded: Mask = 0
        for move in moves:
            self.apply(move)

    def apply(self, move: Move) -> Mask:
        """Make a move, and return the cells whose face may have changed.

        A move that changes nothing is valid, and so is any move after the end.
        """
        _, kind, x, y = move
        if kind not in KINDS:
            raise MoveError(f"a move's kind is one of {', '.join(KINDS)}, not {kind!r}")
        if type(x) is not int or type(y) is not int or not self.grid.contains(x, y):
            size = f"{self.grid.width}x{self.grid.height}"
            raise MoveError(f"cell ({x!r}, {y!r}) is not on this {size} board")
        if self.status != "playing":
            return 0
        if kind == "open":
            return self._open(self.grid.bit(x, y))
        if kind == "chord":
            return self._open(self.grid.block(self.grid.index(x, y))) if self.satisfied(x, y) else 0
        return self._mark(kind, self.grid.bit(x, y))

    def copy(self) -> "Game":
        # This is several times quicker than `copy.copy`, and some callers copy at every move.
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    @property
    def position(self) -> Position:
        """What the player sees now. Later moves do not change it."""
        board, opened = self.board, self.opened
        ones, twos, fours, eights = board.numbers
        return Position(
            self.grid,
            board.mines,
            self.grid.full ^ opened,
            opened,
            (ones & opened, twos & opened, fours & opened, eights & opened),
            self.flags,
            self.questions,
            self.status,
            board.mine_mask if self.status == "lost" else 0,
            self.exploded,
        )

    @property
    def mines_left(self) -> int:
        return self.position.mines_left

    @property
    def mines_hit(self) -> int:
        """How many mines were marked while play went on."""
        return self.exploded.bit_count() if self.plays_on else 0

    def is_open(self, x: int, y: int) -> bool:
        return bool(self.opened & self.grid.bit(x, y))

    def satisfied(self, x: int, y: int) -> bool:
        """Whether this is an open number with exactly that many flags around it."""
        flags = self.flags & self.grid.block(self.grid.index(x, y))
        return self.is_open(x, y) and flags.bit_count() == self.board.number(x, y)

    def face(self, x: int, y: int) -> str:
        return self.position.face(x, y)

    def view(self) -> list[str]:
        return self.position.view()

    def __str__(self) -> str:
        from .drawing import as_text

        return as_text(self.grid, self.position.face)

    def _repr_svg_(self) -> str:
        from .drawing import as_svg

        return as_svg(self.grid, self.position.face)

    def _open(self, targets: Mask) -> Mask:
        shut = self.opened | self.flags
        targets &= ~shut
        if not targets:
            return 0
        mines = self.board.mine_mask
        changed = self.board.flood(targets & ~mines, shut)
        self.opened |= changed
        self.questions &= ~changed
        hit = targets & mines
        self.exploded |= hit
        if hit and self.plays_on:
            # This never clears the board: a chord that hits a mine has a flag on a safe cell.
            self.flags |= hit
            self.questions &= ~hit
            changed |= hit
        elif hit:
            self.status = "lost"
            changed |= mines ^ self.flags
        elif self.opened == self.board.safe:
            self.status = "won"
            changed |= mines & ~self.flags
            self.flags, self.questions = mines, 0
        return changed

    def _mark(self, kind: str, bit: Mask) -> Mask:
        if (self.opened | self.exploded) & bit:
            return 0
        flags = self.flags | bit if kind == "flag" else self.flags & ~bit
        questions = self.questions | bit if kind == "question" else self.questions & ~bit
        changed = (flags ^ self.flags) | (questions ^ self.questions)
        self.flags, self.questions = flags, questions
        return changed

"""A board being played."""

from collections.abc import Iterable
from typing import Literal

from .board import Board
from .move import KINDS, Move, MoveError

Status = Literal["playing", "won", "lost"]

_VIEW_SYMBOLS = str.maketrans("abc", ".F?")


class Game:
    """The position that a log of moves leads to. Its sets of cells are masks on `grid`."""

    def __init__(self, board: Board, moves: Iterable[Move] = ()) -> None:
        self.board = board
        self.grid = board.grid
        self.status: Status = "playing"
        self.opened = 0
        self.flags = 0
        self.questions = 0
        self.exploded = 0
        for move in moves:
            self.apply(move)

    def apply(self, move: Move) -> int:
        """Make a move, and return the mask of cells whose face may have changed.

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
    def mines_left(self) -> int:
        """The counter a player sees. It goes below zero with too many flags."""
        return self.board.mines - self.flags.bit_count()

    def is_open(self, x: int, y: int) -> bool:
        return bool(self.opened & self.grid.bit(x, y))

    def satisfied(self, x: int, y: int) -> bool:
        """Whether this is an open number with exactly that many flags around it."""
        flags = self.flags & self.grid.block(self.grid.index(x, y))
        return self.is_open(x, y) and flags.bit_count() == self.board.number(x, y)

    def next_mark(self, x: int, y: int, question_marks: bool) -> str:
        """The kind of move that takes a cell one step round covered, flag and question mark."""
        bit = self.grid.bit(x, y)
        if self.flags & bit:
            return "question" if question_marks else "clear"
        return "clear" if self.questions & bit else "flag"

    def face(self, x: int, y: int) -> str:
        """What a cell shows: `covered`, `flag`, `question` or a digit.

        After a loss also `mine`, `exploded` and `wrong-flag`.
        """
        bit = self.grid.bit(x, y)
        if self.status == "lost":
            if self.exploded & bit:
                return "exploded"
            if self.flags & bit:
                return "flag" if self.board.is_mine(x, y) else "wrong-flag"
            if self.board.is_mine(x, y):
                return "mine"
        if self.opened & bit:
            return str(self.board.number(x, y))
        if self.flags & bit:
            return "flag"
        return "question" if self.questions & bit else "covered"

    def view(self) -> list[str]:
        """Rows of `.`, `F`, `?` and digits. They never show a mine, not even after a loss."""
        # With a hexadecimal digit for each cell, a few additions count the mines around them all.
        mines, row = _as_digits(self.board.mine_mask), 4 * self.grid.stride
        across = (mines << 4) + mines + (mines >> 4)
        numbers = (across << row) + across + (across >> row)
        faces = numbers & 0xF * _as_digits(self.opened)
        faces += 0xA * _as_digits(self.grid.full ^ self.opened)
        faces += _as_digits(self.flags) + 2 * _as_digits(self.questions)
        return self.grid.rows(f"{faces:x}", _VIEW_SYMBOLS)

    def __str__(self) -> str:
        from .drawing import as_text

        return as_text(self.grid, self.face)

    def _repr_svg_(self) -> str:
        from .drawing import as_svg

        return as_svg(self.grid, self.face)

    def _open(self, targets: int) -> int:
        shut = self.opened | self.flags
        targets &= ~shut
        if not targets:
            return 0
        mines = self.board.mine_mask
        changed = self.board.flood(targets & ~mines, shut)
        self.opened |= changed
        self.questions &= ~changed
        if targets & mines:
            self.status = "lost"
            self.exploded = targets & mines
            changed |= mines ^ self.flags
        elif self.opened == self.board.safe:
            self.status = "won"
            changed |= mines & ~self.flags
            self.flags, self.questions = mines, 0
        return changed

    def _mark(self, kind: str, bit: int) -> int:
        if self.opened & bit:
            return 0
        flags = self.flags | bit if kind == "flag" else self.flags & ~bit
        questions = self.questions | bit if kind == "question" else self.questions & ~bit
        changed = (flags ^ self.flags) | (questions ^ self.questions)
        self.flags, self.questions = flags, questions
        return changed


def _as_digits(mask: int) -> int:
    """The number with a hexadecimal digit, 0 or 1, for each bit of the mask."""
    return int(f"{mask:b}", 16)

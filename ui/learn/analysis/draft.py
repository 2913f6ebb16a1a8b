"""A position as it is being entered, and the edits that make another of it."""

from collections.abc import Iterable
from typing import NamedTuple

from engine import cell_numbers
from engine.grid import Cell, Mask
from engine.position import Position

COVERED, FLAG = "covered", "flag"
NUMBERS = tuple("012345678")
FACES = (COVERED, FLAG, *NUMBERS)


class Draft(NamedTuple):
    """With `by_mines_left`, the count is from a game's counter, so each flag adds a mine."""

    position: Position
    by_mines_left: bool = False

    @classmethod
    def empty(cls, width: int, height: int, mines: int) -> "Draft":
        return cls(Position.from_view(["." * width] * height, mines))

    @classmethod
    def of(cls, position: Position) -> "Draft":
        """What the player of a game could see. It keeps none of the mines that a loss shows."""
        view = [row.replace("?", ".") for row in position.view()]
        return cls(Position.from_view(view, position.mines))

    @property
    def is_empty(self) -> bool:
        return not self.position.opened | self.position.flags

    def is_same_as(self, other: "Draft") -> bool:
        one, two = self.position, other.position
        alike = (one.size, one[1:]) == (two.size, two[1:])
        return alike and self.by_mines_left == other.by_mines_left

    def painted(self, cells: Iterable[Cell], face: str) -> "Draft":
        old = self.position
        mask = old.grid.mask(cells)
        number = int(face) if face.isdigit() else 0
        opened = old.opened | mask if face.isdigit() else old.opened & ~mask
        ones, twos, fours, eights = (
            digits | mask if number >> place & 1 else digits & ~mask
            for place, digits in enumerate(old.numbers)
        )
        return self._with(
            old._replace(
                opened=opened,
                covered=old.grid.full ^ opened,
                numbers=(ones, twos, fours, eights),
                flags=old.flags | mask if face == FLAG else old.flags & ~mask,
                exploded=old.exploded & ~mask,
            )
        )

    def counted(self, count: int, *, as_mines_left: bool) -> "Draft":
        flags = self.position.flags.bit_count() if as_mines_left else 0
        return Draft(self.position._replace(mines=count + flags), as_mines_left)

    def resized(self, width: int, height: int, mines: int) -> "Draft":
        """The cells keep their places from the top left."""
        rows = [*self.position.view(), *[""] * height][:height]
        return Draft(Position.from_view([row[:width].ljust(width, ".") for row in rows], mines))

    def _with(self, position: Position) -> "Draft":
        if self.by_mines_left:
            mines = self.position.mines_left + position.flags.bit_count()
            position = position._replace(mines=max(0, mines))
        return self._replace(position=position)


def changed_cells(one: Position, other: Position) -> Mask:
    """Where two positions of the same size show different faces."""
    marks = one.flags ^ other.flags | one.exploded ^ other.exploded
    return one.opened ^ other.opened | marks | cell_numbers.differing(one.numbers, other.numbers)

"""Following a supposition from number to number, until one of them cannot be met."""

from itertools import permutations
from typing import NamedTuple

from ...grid import Cell
from .proof import Proof

_Needs = tuple[int, set[Cell]]


class Breakdown(NamedTuple):
    """The numbers would force these `mines` and `safe` cells, which the `broken` one forbids."""

    mines: set[Cell]
    safe: set[Cell]
    broken: Cell
    has_too_many: bool


def breakdown(proof: Proof) -> Breakdown | None:
    """What follows if a proof's cell were otherwise, if one or two numbers at a time show it."""
    subject = {proof.cell}
    mines, safe = (set(), subject) if proof.is_mine else (subject, set[Cell]())
    while True:
        numbers: list[_Needs] = []
        for clue in proof.clues:
            needs = clue.missing - len(mines.intersection(clue.unknown))
            cells = set(clue.unknown) - mines - safe
            if not 0 <= needs <= len(cells):
                return Breakdown(mines - subject, safe - subject, clue.cell, needs < 0)
            numbers.append((needs, cells))
        more_mines, more_safe = _forced(numbers)
        if not (more_mines or more_safe):
            return None
        mines, safe = mines | more_mines, safe | more_safe


def _forced(numbers: list[_Needs]) -> tuple[set[Cell], set[Cell]]:
    """The mines and the safe cells of one step."""
    for needs, cells in numbers:
        if cells and needs in (0, len(cells)):
            return (cells, set()) if needs else (set(), cells)
    for (more, own), (fewer, other) in permutations(numbers, 2):
        if own & other and own != other and more - fewer == len(own - other):
            return own - other, other - own
    return set(), set()

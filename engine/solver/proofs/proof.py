"""Proofs as data that a page can word in any language. docs/solver.md gives each a sentence."""

from typing import Literal, NamedTuple

from ...grid import Cell

Reasoning = Literal["one", "two", "several", "count"]
Argument = Literal[
    "satisfied",
    "full",
    "subset",
    "overlap",
    "contradiction",
    "none_left",
    "all_left",
    "used_up",
    "too_many",
    "too_few",
    "no_fit",
]


class Clue(NamedTuple):
    """The `number` at `cell` has `missing` mines left to place, among the cells `unknown`."""

    cell: Cell
    number: int
    missing: int
    unknown: tuple[Cell, ...]


class Proof(NamedTuple):
    """Why `cell` is a mine or is safe, given the cells `known_mines` and `known_safe`.

    `because` proves those in turn, each entry leaning only on earlier ones.
    """

    cell: Cell
    is_mine: bool
    reasoning: Reasoning
    pattern: Argument
    clues: tuple[Clue, ...]
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    known_mines: tuple[Cell, ...] = ()
    known_safe: tuple[Cell, ...] = ()
    shared: tuple[Cell, ...] = ()
    mines_left: int | None = None
    bound: int | None = None
    because: tuple["Proof", ...] = ()

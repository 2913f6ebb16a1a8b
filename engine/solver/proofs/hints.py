"""What to do next, judged only by what the player sees."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...grid import Cell
from ...position import Position
from ...slices import Slices, finish
from ..budget import DEFAULT_STEPS
from .proof import Proof
from .prover import Prover


class Hint(NamedTuple):
    """A `guess` has no proof. `unknown` (over budget) and `done` have no cell or risk either."""

    kind: Literal["safe", "mine", "wrong_flag", "guess", "unknown", "done"]
    cell: Cell | None = None
    risk: float | None = None
    proof: Proof | None = None


def hint(
    view: Sequence[str], mines: int, *, safe_only: bool = False, budget: int = DEFAULT_STEPS
) -> Hint:
    """The simplest thing that the player has not yet acted on, or else the safest guess.

    `safe_only` suits those who play without flags: it never answers with a mine.
    """
    return finish(hint_in_slices(view, mines, safe_only=safe_only, budget=budget))


def hint_in_slices(
    view: Sequence[str], mines: int, *, safe_only: bool = False, budget: int = DEFAULT_STEPS
) -> Slices[Hint]:
    position = Position.from_view(view, mines)
    prover = yield from Prover.of(position, budget)
    if position.flags and (proof := (yield from prover.prove(safe=position.flags))):
        return Hint("wrong_flag", proof.cell, 0.0, proof)
    if position.covered.bit_count() == mines:
        return Hint("done")
    unflagged = position.covered & ~position.flags
    if proof := (yield from prover.prove(safe=unflagged, mines=0 if safe_only else unflagged)):
        return Hint("mine" if proof.is_mine else "safe", proof.cell, float(proof.is_mine), proof)
    cell, risk = prover.safest()
    return Hint("guess" if cell else "unknown", cell, risk)

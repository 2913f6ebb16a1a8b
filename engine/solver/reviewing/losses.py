"""Why a move lost, judged only by what the player saw."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...grid import Cell, Mask
from ...move import Move, MoveError
from ...position import Position
from ...slices import Slices, finish
from ..budget import DEFAULT_STEPS, Budget, BudgetError
from ..constraints import Constraint, constraints_of
from ..proofs import refutation
from ..proofs.proof import Proof
from ..proofs.prover import Prover
from .guess_judging import Cause, judge_guess


class Judgement(NamedTuple):
    """Why a move lost. `best` is the cell that was safest; whatever is not known is None."""

    cause: Cause
    risk: float | None
    best: Cell | None
    best_risk: float | None
    proof: Proof | None


def judge_loss(
    view: Sequence[str], mines: int, move: Move, *, budget: int = DEFAULT_STEPS
) -> Judgement:
    """Why `move` lost the game, from the view just before it."""
    return finish(judge_loss_in_slices(view, mines, move, budget=budget))


def judge_loss_in_slices(
    view: Sequence[str], mines: int, move: Move, *, budget: int = DEFAULT_STEPS
) -> Slices[Judgement]:
    """Yield progress from 0 to 1 between slices of work, and return what `judge_loss` does."""
    position = Position.from_view(view, mines)
    targets = _targets(position, move)
    prover = yield from Prover.of(position, budget)
    odds = prover.odds
    if odds and not targets & ~odds.safe:
        raise MoveError("this move opens only safe cells, so it cannot have lost the game")
    try:
        risk = (yield from odds.risk_of_opening(targets, Budget(budget))) if odds else None
    except BudgetError:
        risk = None
    grid = position.grid
    trusted = position.flags & grid.block(grid.index(move.x, move.y)) if move.kind == "chord" else 0
    flag_proof = (yield from prover.prove(safe=trusted)) if trusted else None
    mine_proof = yield from prover.prove(mines=targets)
    safe_proof = yield from prover.prove(safe=position.covered)
    best, best_risk = (safe_proof.cell, 0.0) if safe_proof else prover.safest()

    cause: Cause
    if flag_proof:
        cause, proof, risk = "wrong_flag", flag_proof, 1.0
    elif mine_proof:
        cause, proof, risk = "provable_mine", mine_proof, 1.0
    elif risk == 1 and trusted:
        # No one flag can be disproved, but they cannot all be right.
        cause, proof = "wrong_flag", None
    elif odds and risk is not None:
        cause = yield from judge_guess(odds, targets, risk, budget)
        proof = safe_proof if cause == "needless_guess" else None
    else:
        cause, proof = "needless_guess" if safe_proof else "unknown", safe_proof
    return Judgement(cause, risk, best, best_risk, proof)


def numbers_against(view: Sequence[str], mines: int, flags: Sequence[Cell]) -> Slices[list[Cell]]:
    """Few numbers that cannot all be right if these cells are mines, where that can be shown."""
    position = Position.from_view(view, mines)
    grid, budget = position.grid, Budget(DEFAULT_STEPS)
    supposed = Constraint(grid.index(*flags[0]), sum(grid.bit(*flag) for flag in flags), len(flags))
    used = yield from refutation.against_numbers(supposed, constraints_of(position), budget)
    with suppress(BudgetError):
        if (yield from refutation.contradict([supposed, *used], budget)):
            return [grid.cell(number.source) for number in used]
    return []


def _targets(position: Position, move: Move) -> Mask:
    """The cells that a move opens."""
    grid = position.grid
    _, kind, x, y = move
    if type(x) is not int or type(y) is not int or not grid.contains(x, y):
        raise MoveError(f"cell ({x!r}, {y!r}) is not on this {grid.width}x{grid.height} board")
    index = grid.index(x, y)
    reach = 0
    if kind == "open":
        reach = 1 << index
    elif kind == "chord" and position.opened >> index & 1:
        flags = grid.block(index) & position.flags
        reach = grid.block(index) if position.number(index) == flags.bit_count() else 0
    if not (targets := reach & position.covered & ~position.flags):
        raise MoveError("this move opens nothing, so it cannot have lost the game")
    return targets

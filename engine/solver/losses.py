"""Why a move lost, judged only by what the player saw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..grid import Cell
from ..move import Move, MoveError
from .budget import DEFAULT_STEPS, Budget, BudgetError
from .position import Position
from .proof import Proof
from .prover import Prover

# A guess this close to the best is not called worse: in whole percents they may read the same.
_AS_GOOD = 0.01

Cause = Literal[
    "provable_mine", "needless_guess", "worse_guess", "wrong_flag", "bad_luck", "unknown"
]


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
    position = Position.from_view(view, mines)
    targets = _targets(position, move)
    prover = Prover(position, budget)
    if prover.odds and not targets & ~prover.odds.safe:
        raise MoveError("this move opens only safe cells, so it cannot have lost the game")
    try:
        odds = prover.odds
        risk = odds.risk_of_opening(targets, Budget(budget)) if odds else None
    except BudgetError:
        risk = None
    mine_proof = prover.prove(mines=targets)
    safe_proof = prover.prove(safe=position.covered)
    best, best_risk = (safe_proof.cell, 0.0) if safe_proof else prover.safest()
    proof = mine_proof or safe_proof

    cause: Cause
    if move.kind == "chord":
        # With the right number of flags, a chord can only lose if one of them is misplaced.
        flags = position.flags & position.grid.block(position.grid.index(move.x, move.y))
        cause, proof = "wrong_flag", prover.prove(safe=flags) or proof
    elif mine_proof:
        cause = "provable_mine"
    elif safe_proof:
        cause = "needless_guess"
    elif risk is None or best_risk is None:
        cause = "unknown"
    else:
        cause = "worse_guess" if risk > best_risk + _AS_GOOD else "bad_luck"
    return Judgement(cause, 1.0 if mine_proof else risk, best, best_risk, proof)


def _targets(position: Position, move: Move) -> int:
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

"""What the Hint button says: a proof, or else the best guess and why."""

from collections.abc import Container

from engine import Game
from engine.grid import Cell
from engine.solver import BestMove, best_move_in_slices, hint
from engine.solver.budget import Slices
from ui.kit.translation import Message
from ui.learn.advice import Advice, Percent, plain
from ui.learn.proofs import proof_steps

# Up to this many times the lowest risk is "a little riskier".
_A_LITTLE = 1.5


def advise(
    game: Game | None, percent: Percent, told: Container[Cell | None] = ()
) -> Slices[list[Advice]]:
    """A hint, after the earlier steps that it leans on. `told` holds the cells of earlier hints."""
    if game is None:
        return [plain("hint.first")]
    view, mines = game.view(), game.board.mines
    found = hint(view, mines)
    if found.kind == "mine" and found.cell in told:
        # The player knows of this mine and chose not to flag it.
        found = hint(view, mines, safe_only=True)
    if found.proof:
        lead = [Message("hint.wrong_flag")] if found.kind == "wrong_flag" else []
        return proof_steps(found.proof, game, lead)
    if found.risk is None:
        return [plain("hint.unknown")]
    guess = yield from best_move_in_slices(view, mines)
    sentences = [Message("hint.guess"), why_best(guess, found.risk, percent)]
    if game.face(*guess.cell) == "flag":
        sentences.append(Message("hint.flagged"))
    return [Advice(sentences, {guess.cell: "guess"}, {}, guess.cell)]


def why_best(guess: BestMove, lowest_risk: float, percent: Percent) -> Message:
    degree = ".a_little" if guess.risk <= _A_LITTLE * lowest_risk else ""
    figures: dict[str, object] = {
        "risk": percent(guess.risk),
        "lowest": percent(lowest_risk),
        "riskier": Message(f"hint.riskier{degree}"),
    }
    reason: str = guess.reason
    if reason == "searched":
        figures["chance"] = percent(guess.win_chance or 0)
    elif reason == "fifty_fifty":
        reason = reason if guess.risk == 0.5 else "fifty_fifty_or_safe"
    elif reason != "safest" and figures["risk"] == figures["lowest"]:
        # "20% against 20%" would explain nothing.
        reason = "nearly_safest"
    return Message(f"hint.why.{reason}", figures)

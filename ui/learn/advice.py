"""Hints and proofs that a beginner can follow."""

from collections.abc import Callable, Container
from typing import NamedTuple

from engine import Game
from engine.grid import Cell
from engine.solver import Proof, hint
from ui.kit.translation import Message

Percent = Callable[[float], str]


class Advice(NamedTuple):
    """Sentences, with the `marks` and lettered `tags` that they point at."""

    sentences: list[Message]
    marks: dict[Cell, str]
    tags: dict[Cell, str]
    cell: Cell | None = None


def plain(key: str, **values: object) -> Advice:
    return Advice([Message(key, values)], {}, {})


def advise(game: Game | None, percent: Percent, told: Container[Cell | None] = ()) -> list[Advice]:
    """A hint, after the earlier steps that it leans on. `told` holds the cells of earlier hints."""
    if game is None:
        return [plain("hint.first")]
    view = game.view()
    found = hint(view, game.board.mines)
    if found.kind == "mine" and found.cell in told:
        # The player knows of this mine and chose not to flag it.
        found = hint(view, game.board.mines, safe_only=True)
    if found.proof:
        lead = [Message("hint.wrong_flag")] if found.kind == "wrong_flag" else []
        return proof_steps(found.proof, game, lead)
    if found.cell is not None and found.risk is not None:
        guess = Message("hint.guess", {"risk": percent(found.risk)})
        return [Advice([guess], {found.cell: "guess"}, {}, found.cell)]
    return [plain("hint.unknown")]


def proof_steps(proof: Proof, game: Game, lead: list[Message]) -> list[Advice]:
    """The proof last, and before it those of its steps that the player has not flagged."""
    flagged = set(game.grid.cells(game.flags))
    earlier = [step for step in proof.because if step.safe or not flagged.issuperset(step.mines)]
    steps = [_explain(step, flagged) for step in (*earlier, proof)]
    return [*steps[:-1], steps[-1]._replace(sentences=lead + steps[-1].sentences)]


def _explain(proof: Proof, flagged: set[Cell]) -> Advice:
    marks = dict.fromkeys(proof.shared, "shared")
    marks |= dict.fromkeys(proof.known_safe, "known-safe")
    marks |= {cell: "known-mine" for cell in proof.known_mines if cell not in flagged}
    sentences = [_argument(proof), Message("proof.is_mine" if proof.is_mine else "proof.is_safe")]
    sentences += [
        Message(f"proof.{kind}") for kind in ("known-mine", "known-safe") if kind in marks.values()
    ]
    marks |= {clue.cell: "clue" for clue in proof.clues}
    marks[proof.cell] = "mine" if proof.is_mine else "safe"
    cells = (clue.cell for clue in proof.clues)
    tags = dict(zip(cells, "AB", strict=True)) if proof.reasoning == "two" else {}
    return Advice(sentences, marks, tags, proof.cell)


def _mines(count: int | None) -> Message:
    return Message("proof.mines", {"count": count})


def _argument(proof: Proof) -> Message:
    key = f"proof.{proof.pattern}"
    if proof.reasoning == "one":
        [clue] = proof.clues
        if proof.pattern == "satisfied":
            return Message(key if clue.number else "proof.zero", {"count": clue.number})
        partly_found = clue.missing < clue.number
        values = {"number": clue.number, "count": clue.missing}
        return Message(f"{key}.rest" if partly_found else key, values)
    if proof.reasoning == "two":
        first, second = proof.clues
        if proof.pattern == "subset":
            key += ".mine" if proof.is_mine else ".safe"
        elif not proof.is_mine:
            key += ".safe"
        needs = {
            "a": first.missing,
            "b": second.missing,
            "rest": abs(second.missing - first.missing),
        }
        return Message(key, {name: _mines(count) for name, count in needs.items()})
    otherwise = Message("proof.if_safe" if proof.is_mine else "proof.if_mine")
    amounts = {"left": _mines(proof.mines_left), "bound": _mines(proof.bound)}
    return Message(key, {"otherwise": otherwise, **amounts})

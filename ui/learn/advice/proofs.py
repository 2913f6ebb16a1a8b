"""Proofs that a beginner can follow. Every sentence is true of the board as it is marked."""

from engine.grid import Cell
from engine.position import Position
from engine.slices import Slices
from engine.solver import Pattern, Proof
from engine.solver.proofs.supposing import Breakdown, breakdown
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice


def proof_steps(
    proof: Proof, pattern: Pattern, position: Position, lead: list[Message]
) -> Slices[list[Advice]]:
    """The steps of a proof. The earlier ones prove the cells that later ones rely on.

    A mine that the player has flagged needs no step.
    """
    flagged = set(position.grid.cells(position.flags))
    last = _explain(proof, proof.is_mine, [proof.cell], flagged)
    if _is_step_of(proof, pattern):
        last = _with_pattern(last, pattern)
    else:
        lead = [*lead, Message("pattern.earlier")]
    steps = [last._replace(sentences=lead + last.sentences, name=pattern.name)]
    owed = _taken_as_proved(last)
    first_proof: dict[Cell, Proof] = {}
    for earlier in reversed(proof.because):
        first_proof |= dict.fromkeys(earlier.safe + earlier.mines, earlier)
    for earlier in reversed(proof.because):
        for is_mine, settled in ((False, earlier.safe), (True, earlier.mines)):
            if ringed := [c for c in settled if c in owed and first_proof[c] is earlier]:
                step = _explain(earlier, is_mine, ringed, flagged)
                steps.append(
                    _with_pattern(step, pattern) if _is_step_of(earlier, pattern) else step
                )
                owed |= _taken_as_proved(steps[-1])
                yield 1.0
    return steps[::-1]


def _is_step_of(proof: Proof, pattern: Pattern) -> bool:
    settled = pattern.safe + pattern.mines
    return proof.cell in settled and all(clue.cell in pattern.clues for clue in proof.clues)


def _with_pattern(step: Advice, pattern: Pattern) -> Advice:
    """Add the pattern's other numbers: a 1-2-1 has three, though two of them prove each cell."""
    marks = dict.fromkeys(pattern.clues, "pattern") | step.marks
    return step._replace(name=pattern.name, marks=marks)


def _taken_as_proved(advice: Advice) -> set[Cell]:
    return {cell for cell, mark in advice.marks.items() if mark.startswith("known")}


def _explain(proof: Proof, is_mine: bool, ringed: list[Cell], flagged: set[Cell]) -> Advice:
    unproved = _unproved_flags(proof, flagged).difference(ringed)
    marks = dict.fromkeys(unproved, "unproved") | dict.fromkeys(proof.shared, "shared")
    marks |= dict.fromkeys(proof.known_safe, "known-safe")
    marks |= {cell: "known-mine" for cell in proof.known_mines if cell not in flagged}
    marks |= {clue.cell: "clue" for clue in proof.clues}
    marks |= dict.fromkeys(ringed, "mine" if is_mine else "safe")

    conclusion = Message("proof.is_mine" if is_mine else "proof.is_safe", {"count": len(ringed)})
    notes = [Message(f"proof.{k}") for k in ("known-mine", "known-safe") if k in marks.values()]
    if unproved:
        notes.append(Message("proof.unproved"))
    cells = (clue.cell for clue in proof.clues)
    tags = dict(zip(cells, "AB", strict=True)) if proof.reasoning == "two" else {}
    argument = _argument(proof, is_mine, flagged)
    # A flag would hide what is drawn on its cell.
    if proof.reasoning == "several" and not unproved and (found := breakdown(proof)):
        marks |= dict.fromkeys(found.mines, "supposed") | dict.fromkeys(found.safe, "spared")
        argument, tags = _what_breaks(found, is_mine), {found.broken: "A"}
    return Advice([argument, conclusion, *notes], marks, tags, ringed[0])


def _what_breaks(found: Breakdown, is_mine: bool) -> Message:
    forced = "both" if found.mines and found.safe else "mines" if found.mines else "safe"
    parts = {
        "otherwise": Message("proof.if_safe" if is_mine else "proof.if_mine"),
        "forced": Message(f"proof.forced.{forced}"),
    }
    return Message(f"proof.contradiction.{'too_many' if found.has_too_many else 'too_few'}", parts)


def _unproved_flags(proof: Proof, flagged: set[Cell]) -> set[Cell]:
    """The flags that the argument must not count as mines."""
    if proof.pattern == "full":
        return set()
    if proof.reasoning == "count":
        return flagged.difference(proof.known_mines, proof.known_safe)
    return flagged.intersection(cell for clue in proof.clues for cell in clue.unknown)


def _mines(count: int | None) -> Message:
    return Message("proof.mines", {"count": count})


def _argument(proof: Proof, is_mine: bool, flagged: set[Cell]) -> Message:
    key = f"proof.{proof.pattern}"
    if proof.reasoning == "one":
        [clue] = proof.clues
        if proof.pattern == "satisfied":
            return Message(key if clue.number else "proof.zero", {"count": clue.number})
        # This very step shows that the flags among its cells are right.
        missing = len(set(clue.unknown) - flagged)
        values = {"number": clue.number, "count": missing}
        return Message(f"{key}.rest" if missing < clue.number else key, values)
    if proof.reasoning == "two":
        first, second = proof.clues
        if proof.pattern == "subset":
            key += ".mine" if is_mine else ".safe"
        elif not is_mine:
            key += ".safe"
        needs = {
            "a": first.missing,
            "b": second.missing,
            "rest": abs(second.missing - first.missing),
        }
        return Message(key, {name: _mines(count) for name, count in needs.items()})
    otherwise = Message("proof.if_safe" if is_mine else "proof.if_mine")
    amounts = {"left": _mines(proof.mines_left), "bound": _mines(proof.bound)}
    return Message(key, {"otherwise": otherwise, **amounts})

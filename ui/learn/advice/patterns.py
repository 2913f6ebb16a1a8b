"""Patterns in words and in marks."""

from engine.grid import Cell
from engine.position import Position
from engine.solver import Pattern
from engine.solver.proofs.shapes import ALL_MINES
from engine.training.topics import LARGER_PAIRS, RARE_FORMS, topic_of
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice


def name_in_words(name: str) -> Message:
    """A pattern's name, or a topic's."""
    digits, _, form = name.partition(" ")
    if digits[0].isdigit():
        return Message("pattern.corner" if form else "pattern.digits", {"digits": digits})
    return Message(f"pattern.{_slug(name)}")


def idea_of(topic: str) -> Message:
    """What a lesson says about its example."""
    return Message(f"lesson.{_slug(topic)}.idea")


def rule_of(name: str) -> Message:
    """The pattern in one sentence."""
    first, _, second = name.partition("-")
    if topic_of(name) == LARGER_PAIRS and first == second:
        return Message("lesson.equal_pairs.rule")
    return Message(f"lesson.{_slug(name if name in RARE_FORMS else topic_of(name))}.rule")


def _reduction_of(pattern: Pattern) -> list[Message]:
    """What to say where the numbers on the board are not those of the name."""
    digits = pattern.name.partition(" ")[0]
    is_reduced = pattern.known_mines and digits[0].isdigit()
    return [Message("pattern.reduced", {"digits": digits})] if is_reduced else []


def _clue_marks(pattern: Pattern, position: Position) -> dict[Cell, str]:
    unflagged = position.grid.cells(position.grid.mask(pattern.known_mines) & ~position.flags)
    marks = dict.fromkeys(unflagged, "known-mine") | dict.fromkeys(pattern.known_safe, "known-safe")
    return marks | dict.fromkeys(pattern.clues, "clue")


def _uncounted_flags(pattern: Pattern, position: Position) -> list[Cell]:
    """The flags beside the pattern's numbers that would make them read as another pattern."""
    if pattern.name == ALL_MINES:
        return []
    grid = position.grid
    known = grid.mask(pattern.known_mines + pattern.known_safe)
    return grid.cells(grid.dilate(grid.mask(pattern.clues)) & position.flags & ~known)


def described(pattern: Pattern, position: Position, wrong_flag: Cell | None = None) -> Advice:
    """A pattern's rule, marking its numbers and the cells it relies on, but not the answer."""
    marks = _clue_marks(pattern, position)
    marks |= dict.fromkeys(_uncounted_flags(pattern, position), "unproved")
    marks |= {wrong_flag: "misplaced"} if wrong_flag else {}
    flags = [Message(f"pattern.{k}") for k in ("misplaced", "unproved") if k in marks.values()]
    notes = [Message(f"pattern.{k}") for k in ("known-mine", "known-safe") if k in marks.values()]
    sentences = [*flags, *_reduction_of(pattern), rule_of(pattern.name), *notes]
    return Advice(sentences, marks, {}, name=pattern.name)


def area_marks(position: Position, cells: list[Cell]) -> dict[Cell, str]:
    """A box around some numbers and their neighbours. A lone number's is wider, to hide it."""
    grid = position.grid
    around = grid.dilate(grid.mask(cells))
    if len(set(cells)) == 1:
        around = grid.dilate(around)
    columns, rows = zip(*grid.cells(around), strict=True)
    left, top = min(columns), min(rows)
    box = grid.rectangle(left, top, max(columns) - left + 1, max(rows) - top + 1)
    return dict.fromkeys(grid.cells(box), "area")


def _slug(name: str) -> str:
    return name.replace(" ", "_")

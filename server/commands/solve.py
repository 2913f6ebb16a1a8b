"""What `minesweeper solve` says about a position."""

import re
import sys
import textwrap
from pathlib import Path

from engine import formats, solver
from engine.grid import Cell
from server.commands.inspection import load_file
from server.commands.proofs import count_of_mines, listed, steps
from server.errors import SetupError

_COLUMN = 4
_LEGEND = (
    "Percentages are chances of a mine: 0% is certainly safe, and * is certainly a mine.",
    "Plain digits are open cells. Flags are not trusted. A cell is (column, row), from 0.",
)

Odds = dict[Cell, float]


def solve_file(name: str, mines: int | None, columns: int) -> str:
    """The odds, the best move and its proof, for a screen of this many columns."""
    source = "standard input" if name == "-" else name
    try:
        data = (
            sys.stdin.buffer.read(formats.MAX_BYTES + 1) if name == "-" else load_file(Path(name))
        )
        view, mines = formats.read_position(data, mines)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"cannot read {source}: {reason}") from error
    try:
        odds = _odds(view, mines)
    except solver.ImpossibleError as error:
        raise SetupError(f"{source} is impossible: {error}") from error
    except solver.BudgetError as error:
        raise SetupError(f"{source} is over the solver's budget: {error}") from error
    if len(odds) == mines:
        raise SetupError(f"{source} is finished: no safe cell is left to open")

    heading = f"{len(view[0])}x{len(view)} with {count_of_mines(mines)}"
    sentences = [*_LEGEND, "", *_advice(view, mines, odds)]
    return "\n".join(
        [heading, "", *_grid(view, odds, columns), *(_wrapped(each, columns) for each in sentences)]
    )


def _odds(view: list[str], mines: int) -> Odds:
    width = len(view[0])
    chances = enumerate(solver.probabilities(view, mines))
    return {(at % width, at // width): chance for at, chance in chances if chance is not None}


def _grid(view: list[str], odds: Odds, columns: int) -> list[str]:
    """A board too wide for the screen comes in several parts."""
    width, fitting = len(view[0]), max(1, columns // _COLUMN - 2)
    lines = []
    for left in range(0, width, fitting):
        part = range(left, min(width, left + fitting))
        lines.append(" " * 5 + "".join(f"{x:>{_COLUMN}}" for x in part))
        lines.append(" " * 4 + "+" + "-" * _COLUMN * len(part))
        for y, row in enumerate(view):
            faces = (_rounded(odds[x, y]) if (x, y) in odds else row[x] for x in part)
            lines.append(f"{y:>3} |" + "".join(f"{face:>{_COLUMN}}" for face in faces))
        lines.append("")
    return lines


def _rounded(chance: float) -> str:
    """Only a certainty looks like one."""
    if chance == 1:
        return "*"
    return f"{min(max(chance, 0.01), 0.99):.0%}" if chance else "0%"


def _advice(view: list[str], mines: int, odds: Odds) -> list[str]:
    hint = solver.hint(view, mines, safe_only=True)
    if hint.proof is None:
        return _guess(view, mines, odds)
    lines = [f"Best move: open {hint.cell}, which is safe."]
    if hint.kind == "wrong_flag":
        lines.append("The flag on it is wrong.")
    if others := [cell for cell, chance in odds.items() if chance == 0 and cell != hint.cell]:
        lines.append(f"Also safe: {listed(others)}.")
    return [*lines, *_proof("Proof:", hint.proof)]


def _guess(view: list[str], mines: int, odds: Odds) -> list[str]:
    move = solver.hint(view, mines, safe_only=True)
    lines = [
        f"Best move: open {move.cell}, with a {move.risk:.1%} chance of a mine.",
        "It is a guess, as no cell can be proved safe.",
    ]
    if proof := solver.hint(view, mines).proof:
        lines += _proof(f"Proof that {proof.cell} is a mine:", proof)
    return lines


def _proof(heading: str, proof: solver.Proof) -> list[str]:
    return ["", heading, *(f"{number}. {step}" for number, step in enumerate(steps(proof), 1))]


def _wrapped(sentence: str, columns: int) -> str:
    # A cell's coordinates stay on one line.
    joined = re.sub(r"(?<=\d,) (?=\d)", "\0", sentence)
    return textwrap.fill(joined, columns, subsequent_indent="   ").replace("\0", " ")

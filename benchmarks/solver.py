"""The solver against ms_toollib, and the same work under Pyodide against CPython."""

import json
from functools import partial
from statistics import median

import ms_toollib

from benchmarks.in_pyodide import in_pyodide
from benchmarks.outside_data import outside_data
from benchmarks.report import report
from benchmarks.solver_work import (
    BOARDS,
    EXPERT,
    FIRST_X,
    FIRST_Y,
    Positions,
    deal,
    figures,
    milliseconds,
)
from engine import probabilities

_ROUNDS = 3
_TOOLLIB_COVERED = 10


def main() -> None:
    _compare_dealing()
    listing = outside_data("positions.jsonl", "probabilities, and Pyodide against CPython")
    if listing is None:
        return
    records = map(json.loads, listing.read_text().splitlines())
    positions = [(record["rows"], record["mines"]) for record in records]
    _compare_probabilities(positions)
    _compare_runtimes(positions)


def _compare_probabilities(positions: Positions) -> None:
    """Take turns, and keep each position's best round, so that load and warm-up favour neither."""
    ours = theirs = 0.0
    for rows, mines in positions:
        grid = [[_TOOLLIB_COVERED if face == "." else int(face) for face in row] for row in rows]
        our_work = partial(probabilities, rows, mines)
        their_work = partial(ms_toollib.cal_probability_onboard, grid, mines)
        rounds = [(milliseconds(our_work), milliseconds(their_work)) for _ in range(_ROUNDS)]
        ours += min(time for time, _ in rounds)
        theirs += min(time for _, time in rounds)
    report(f"probabilities, {len(positions)} positions, ms_toollib", ours, theirs, "ms")


def _compare_dealing() -> None:
    arguments = (EXPERT.height, EXPERT.width, EXPERT.mines, FIRST_Y, FIRST_X)
    ours, filtering, adjusting = [], [], []
    for number in range(BOARDS):
        ours.append(milliseconds(partial(deal, EXPERT, number)))
        filtering.append(milliseconds(partial(ms_toollib.laymine_solvable, *arguments)))
        adjusting.append(milliseconds(partial(ms_toollib.laymine_solvable_adjust, *arguments)))
    theirs = min(median(filtering), median(adjusting))
    report("no-guess Expert, median, ms_toollib's faster", median(ours), theirs, "ms")


def _compare_runtimes(positions: Positions) -> None:
    pyodide_times = in_pyodide(figures, positions)
    for name, time in figures(positions).items():
        report(f"{name}, Pyodide against CPython", pyodide_times[name], time, "ms")


if __name__ == "__main__":
    main()

"""What the answer draws on the analysis board."""

from ui.browser.board.heat_map_view import draw_heat_map
from ui.browser.board.stage import Stage
from ui.kit.translation import Translator
from ui.learn.analysis.marks import heat_map_for, with_click
from ui.learn.analysis.verdict import Verdict
from ui.learn.analysis.workbench import Workbench


def drop_answer(stage: Stage) -> None:
    """The figures stay for a moment, to spare a flicker, so the board says that they are old."""
    stage.view.decorate("data-best", {})
    stage.view.element.setAttribute("aria-busy", "true")


def draw_odds(stage: Stage, t: Translator, bench: Workbench) -> None:
    count = bench.analyser.count
    risks = count.by_cell() if count else {}
    texts = {risk: f"{risk:.6f}" for risk in {*risks.values()}}
    stage.view.decorate("data-risk", {cell: texts[risk] for cell, risk in risks.items()})
    stage.view.element.removeAttribute("aria-busy")
    draw_heat_map(stage.view, t, heat_map_for(count, risks) if count else None)


def draw_marks(stage: Stage, bench: Workbench, verdict: Verdict) -> None:
    analyser, grid = bench.analyser, bench.editor.position.grid
    count, outlook = analyser.count, analyser.outlook
    stage.point_out(with_click(verdict.advice, bench.played))
    best = [outlook.best.cell] if outlook and outlook.best else []
    for attribute, cells in {
        "data-best": best,
        # It stays crossed out whatever part it has in a proof.
        "data-wrong": grid.cells(count.wrong_flags) if count else [],
        "data-forced": grid.cells(outlook.forced) if outlook else [],
        "data-chosen": [analyser.chosen] if analyser.chosen else [],
        "data-tried": [cell for cell, _ in bench.editor.tried],
    }.items():
        stage.view.decorate(attribute, dict.fromkeys(cells, ""))

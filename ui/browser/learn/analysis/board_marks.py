"""What the answer draws on the analysis board."""

from ui.browser.board.heat_map_view import draw_heat_map
from ui.browser.board.stage import Stage
from ui.kit.translation import Translator
from ui.learn.advice.advice import whole_percent
from ui.learn.analysis.verdict import Verdict
from ui.learn.analysis.workbench import Workbench
from ui.learn.coach.heat_map import HeatMap


def draw_odds(stage: Stage, t: Translator, bench: Workbench) -> None:
    count = bench.analyser.count
    risks = count.by_cell() if count else {}
    texts = {risk: f"{risk:.6f}" for risk in {*risks.values()}}
    stage.view.decorate("data-risk", {cell: texts[risk] for cell, risk in risks.items()})
    near = (
        count.position.grid.cells(count.position.grid.dilate(count.position.opened))
        if count
        else []
    )
    draw_heat_map(
        stage.view, t, HeatMap({c: whole_percent(risks[c]) for c in near if c in risks}, [], None)
    )


def draw_marks(stage: Stage, t: Translator, bench: Workbench, verdict: Verdict) -> None:
    analyser, grid = bench.analyser, bench.editor.position.grid
    count, outlook = analyser.count, analyser.outlook
    played = {bench.played: "played"} if bench.played else {}
    stage.point_out(verdict.advice._replace(marks=played | verdict.advice.marks))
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

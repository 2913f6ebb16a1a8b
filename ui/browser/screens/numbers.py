"""The numbers of one game."""

from engine import measure
from engine.tally import tally
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, or_dash, table
from ui.records.played import Played


class NumbersScreen(Screen):
    title = "numbers.title"

    def __init__(self, dialogs: Dialogs, game: Played) -> None:
        super().__init__(dialogs)
        self._metrics = measure(game.log.board)
        self._numbers = tally(*game.log, game.trace.misses)._replace(time_ms=game.record.time_ms)
        self._path = game.trace.length

    def body(self) -> Content:
        t, locale, numbers, metrics = self.t, self.locale, self._numbers, self._metrics
        values: dict[str, Content] = {
            "time": locale.duration(numbers.time_ms),
            "bbbv_solved": f"{numbers.bbbv_solved}/{numbers.bbbv}",
            "speed": or_dash(numbers.bbbv_per_second, lambda speed: locale.number(speed, 2)),
            "efficiency": or_dash(numbers.efficiency, locale.percent),
            "openings": metrics.openings,
            "islands": metrics.islands,
            "zini": metrics.zini,
            "flags": t("numbers.flags.used" if numbers.used_flags else "numbers.flags.none"),
        }
        if self._path is not None:
            values["path"] = locale.number(self._path, 1)
        kinds = {
            "left": numbers.left,
            "right": numbers.right,
            "double": numbers.double,
            "all": numbers.clicks,
        }
        rows = (
            h("tr", h("td", t(f"numbers.{kind}")), h("td", clicks.total), h("td", clicks.wasted))
            for kind, clicks in kinds.items()
        )
        headings = [t("numbers.clicks"), t("numbers.made"), t("numbers.wasted")]
        return (
            figures({t(f"numbers.{name}"): value for name, value in values.items()}),
            table(t("numbers.clicks"), headings, rows),
            h("p.note", t("numbers.note")),
        )

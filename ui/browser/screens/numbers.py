"""The numbers of one game."""

from engine import measure
from engine.formats import Replay
from engine.tally import Clicks, tally
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.game.log import Log
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, or_dash, table


class NumbersScreen(Screen):
    title = "numbers.title"

    def __init__(self, dialogs: Dialogs, log: Log, file: Replay | None = None) -> None:
        super().__init__(dialogs)
        self._metrics = measure(log.board)
        self._numbers = numbers = tally(*log)
        if file and file.time_ms is not None:
            # A file also knows of clicks that missed the board, which are wasted too.
            left, right = numbers.left, numbers.right
            self._numbers = numbers._replace(
                time_ms=file.time_ms,
                left=_with_total(left, file.left),
                right=_with_total(right, file.right),
            )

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


def _with_total(clicks: Clicks, total: int | None) -> Clicks:
    missed = max(0, (total or 0) - clicks.total)
    return Clicks(clicks.total + missed, clicks.wasted + missed)

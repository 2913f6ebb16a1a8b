"""The card under the board that says how a game ended."""

from engine.tally import Tally, tally
from ui.browser.app import App
from ui.browser.dom import Listeners, by_id
from ui.browser.region import Region
from ui.markup import Content, h, icon
from ui.play import Play
from ui.session import Outcome
from ui.widgets import button


class ResultCard:
    def __init__(self, app: App) -> None:
        self._app = app
        self._region = Region(by_id("result"), Listeners())
        self._numbers: Tally | None = None
        self._outcome: Outcome | None = None
        app.session.replaced.connect(self._hide)
        app.session.finished.connect(self._show)
        app.session.recorded.connect(self._add_outcome)
        app.locale.changed.connect(self._draw)

    def _hide(self) -> None:
        if self._numbers:
            self._numbers = self._outcome = None
            self._region.element.hidden = True
            self._region.element.removeAttribute("data-verdict")
            self._region.show()

    def _show(self, play: Play) -> None:
        assert play.game is not None
        self._numbers = tally(play.game.board, play.moves)
        self._region.element.hidden = False
        self._draw()

    def _add_outcome(self, play: Play, outcome: Outcome) -> None:
        if play is self._app.session.play:
            self._outcome = outcome
            self._draw()

    def _draw(self) -> None:
        if self._numbers is None:
            return
        app, numbers = self._app, self._numbers
        t = app.locale.t
        self._region.element.setAttribute("data-verdict", "local")
        headline = h(
            f"div.headline.{numbers.status}",
            h("span.emblem", icon("trophy" if numbers.status == "won" else "mine")),
            h("div", h("h2", t(f"result.{numbers.status}")), h("p", self._best_time())),
            h("p.time", app.locale.duration(numbers.time_ms)),
        )
        again = button(t("bar.new_game"), app.session.new_game, "primary")
        self._region.show(headline, again)

    def _best_time(self) -> Content:
        locale, outcome = self._app.locale, self._outcome
        if outcome and outcome.new_best:
            return h("strong", locale.t("result.new_best"))
        if outcome and outcome.record.won and outcome.previous_best is not None:
            return locale.t("result.best", time=locale.duration(outcome.previous_best))
        return None

"""The viewer's review: marks on the timeline, a summary, and the moment that was chosen."""

from collections.abc import Callable
from functools import partial

from engine import Game
from engine.training.study import Study, study
from ui.browser.navigator import Navigator
from ui.browser.panels.heat_map import draw_odds
from ui.browser.platform.dom import by_id, js_object
from ui.browser.screens.board_screen import BoardScreen
from ui.game.log import Log
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h
from ui.kit.signal import Signal
from ui.kit.tasks import in_slices
from ui.kit.widgets import actions, button
from ui.learn.moments import Examined, examine
from ui.learn.odds import odds_of
from ui.learn.telling import in_markup
from ui.learn.timeline import mark_list, review_summary, timeline


class ReviewPanel:
    """`go_before` stops the replay just before a move, and gives the position there."""

    def __init__(
        self, screen: BoardScreen, go: Navigator, log: Log, go_before: Callable[[int], Game]
    ) -> None:
        self._screen = screen
        self._go = go
        self._log = log
        self._go_before = go_before
        self._study: Study | None = None
        self._chosen: Examined | None = None
        self.chose: Signal[[]] = Signal()

    @property
    def chosen_move(self) -> int | None:
        return self._chosen.move if self._chosen else None

    def moment_part(self) -> Content:
        return h("div.offer", id="replay-moment", aria_live="polite")

    def summary_part(self) -> Content:
        return h("div.stack.tight", id="replay-review")

    async def work(self, time: TimeSource) -> None:
        def report(progress: float) -> None:
            by_id("review-progress").value = progress

        self._study = await in_slices(study(*self._log), time, report)
        self.draw()

    def draw(self) -> None:
        t, locale, region = self._screen.t, self._screen.locale, self._screen.region
        if (found := self._study) is None:
            bar = h("progress", id="review-progress", value=0)
            region.update("replay-review", h("label.note", t("review.working"), bar))
            return
        marks, moves = found.review.marks, self._log.moves
        region.update(
            "replay-review",
            review_summary(t, found, locale.duration, locale.risk, self._choose),
            mark_list(t, marks, moves, locale.duration, locale.risk, self._choose),
        )
        self.draw_timeline()

    def draw_timeline(self) -> None:
        if found := self._study:
            screen, width = self._screen, by_id("replay-marks").clientWidth
            marks, moves, duration = found.review.marks, self._log.moves, screen.locale.duration
            content = timeline(
                screen.t, marks, moves, width, duration, self.chosen_move, self._choose
            )
            screen.region.update("replay-marks", content)
            # The page's security policy forbids a style in markup.
            for mark in by_id("replay-marks").children:
                mark.style.left = f"{mark.dataset.left}px"

    def leave_moment(self) -> None:
        if self._chosen:
            self._chosen, stage = None, self._screen.stage
            stage.point_out(None)
            stage.return_zoom()
            draw_odds(stage.view, self._screen.t, None)
            self._screen.region.update("replay-moment")
            self.draw_timeline()

    def _choose(self, move: int) -> None:
        assert self._study is not None
        game, locale = self._go_before(move), self._screen.locale
        self._chosen = examine(
            game, self._log.moves, move, self._study, locale.duration, locale.risk
        )
        draw_odds(self._screen.stage.view, locale.t, odds_of(game) if self._chosen.odds else None)
        self._draw_moment(self._chosen)
        self.draw_timeline()
        by_id("replay-moment").scrollIntoView(js_object(block="nearest"))

    def _draw_moment(self, chosen: Examined) -> None:
        def turn(go: Callable[[], None]) -> None:
            go()
            self._draw_moment(chosen)

        screen, t, telling = self._screen, self._screen.t, chosen.telling
        steps = None
        if telling.has_earlier_steps:
            steps = button(t("hint.earlier"), partial(turn, telling.go_to_earlier_steps))
        elif not telling.is_over:
            steps = button(t("hint.next_step"), partial(turn, telling.go_on))
        find = partial(self._go.find_it, self._log, chosen.move)
        screen.region.update(
            "replay-moment",
            h("h3", " · ".join(map(t.say, chosen.heading))),
            h("p", in_markup(t, telling.page, self._go.lesson)),
            actions(chosen.can_be_drilled and button(t("train.moment"), find, "primary"), steps),
        )
        screen.stage.point_out(telling.page)
        screen.stage.bring_into_view(telling.page)
        self.chose.emit()

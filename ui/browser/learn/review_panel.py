"""The viewer's review: marks on the timeline, a summary, and the moment that was chosen."""

from collections.abc import Callable
from functools import partial

from engine import Game
from engine.training.study import Study
from ui.browser.board.board_screen import BoardScreen
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import by_id, js_object
from ui.browser.platform.progress import foreground_task
from ui.game.log import Log
from ui.kit.markup import h
from ui.kit.signal import Signal
from ui.kit.widgets import actions, button
from ui.learn.advice.advice_pages import in_markup
from ui.learn.advice.shown_answers import ShownAnswers
from ui.learn.review.moments import ReviewedMoment, examine
from ui.learn.review.timeline import mark_list, review_summary, timeline


class ReviewPanel:
    """`go_before` stops the replay just before a move, and gives the game as it was then."""

    def __init__(
        self,
        screen: BoardScreen,
        go: Navigator,
        log: Log,
        found: Study,
        go_before: Callable[[int], Game],
        shown: ShownAnswers,
    ) -> None:
        self._screen = screen
        self._go = go
        self._log = log
        self._study = found
        self._go_before = go_before
        self._shown = shown
        self.chosen: ReviewedMoment | None = None
        self._examining = foreground_task(screen.locale, measured=False)
        screen.listeners.until_closed(self._examining.cancel)
        # A moment has been chosen or left.
        self.chose: Signal[[]] = Signal()

    def draw(self) -> None:
        t, locale, region = self._screen.t, self._screen.locale, self._screen.region
        found = self._study
        marks, moves = found.review.marks, self._log.moves
        region.update(
            "replay-review",
            review_summary(t, found, locale.duration, locale.risk, self._choose),
            mark_list(t, marks, moves, self._clock_at, locale.risk, self._choose),
        )
        self.draw_timeline()

    def draw_timeline(self) -> None:
        screen, width = self._screen, by_id("replay-marks").clientWidth
        marks, moves, duration = self._study.review.marks, self._log.moves, self._clock_at
        chosen = self.chosen.move if self.chosen else None
        content = timeline(screen.t, marks, moves, width, duration, chosen, self._choose)
        screen.region.update("replay-marks", content)
        # The page's security policy forbids a style in markup.
        for mark in by_id("replay-marks").children:
            mark.style.left = f"{mark.dataset.left}px"

    def leave_moment(self) -> None:
        self._examining.cancel()
        if self.chosen:
            self.chosen, stage = None, self._screen.stage
            stage.point_out(None)
            stage.return_zoom()
            self._screen.region.update("replay-moment")
            self.draw_timeline()
            self.chose.emit()

    def _clock_at(self, t: int) -> str:
        return self._screen.locale.duration(self._log.clock_at(t))

    def _choose(self, move: int) -> None:
        before, moves, locale = self._go_before(move), self._log.moves, self._screen.locale
        self._shown.add(before.position)
        work = examine(before, moves, move, self._study, locale.duration, locale.risk)
        self._examining.start(work, self._show_moment)

    def _show_moment(self, chosen: ReviewedMoment) -> None:
        self.chosen = chosen
        self._draw_moment(chosen)
        self.draw_timeline()
        by_id("replay-moment").scrollIntoView(js_object(block="nearest"))

    def _draw_moment(self, chosen: ReviewedMoment) -> None:
        def turn(go: Callable[[], object]) -> None:
            go()
            self._draw_moment(chosen)

        screen, t, pages, step = self._screen, self._screen.t, chosen.pages, chosen.step_button
        steps = step and button(t(step.label), partial(turn, step.run))
        find = partial(self._go.find_it, self._log, chosen.move)
        screen.region.update(
            "replay-moment",
            h("h3", " · ".join(map(t.say, chosen.heading))),
            h("p", in_markup(t, pages.page, self._go.lesson)),
            actions(chosen.can_be_drilled and button(t("train.moment"), find, "primary"), steps),
        )
        screen.stage.point_out(pages.page)
        screen.stage.bring_into_view(pages.page)
        self.chose.emit()

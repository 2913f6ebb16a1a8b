"""A lesson or a drill: one exercise at a time, on a board with the real controls."""

from functools import partial
from typing import Any

from engine.grid import Cell
from engine.training.exercise import Exercise
from ui.browser.board.board_screen import BoardScreen
from ui.browser.board.heat_map_view import draw_heat_map
from ui.browser.board.stage import is_turned_in_play, stage_markup
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import announce, by_id, document, has_mouse
from ui.browser.platform.feedback import Feedback
from ui.controls.intents import InputDevice, Intent
from ui.game.feedback.cues import answer_cue
from ui.game.log import Log
from ui.kit.markup import Content, h
from ui.kit.tasks import later
from ui.kit.widgets import action_button, unreadable
from ui.learn.advice.advice_pages import OpenLesson, in_markup, in_speech
from ui.learn.train import wording
from ui.learn.train.drill import Drill
from ui.learn.train.trainer import Start, Trainer
from ui.learn.train.workout import Workout
from ui.settings import Settings
from ui.storage.database import StorageError

_TICK_MS = 250
# A tap that slips is a wrong answer, so a large board is zoomed further than for reading.
_FINGER_TILE = 38


class DrillScreen(BoardScreen):
    """A drill, or a lesson if `open_lesson` is None.

    A lesson can be opened over a drill, so the two use different element ids.
    """

    style = "tall drill"

    def __init__(
        self,
        go: Navigator,
        settings: Settings,
        feedback: Feedback,
        trainer: Trainer,
        start: Start,
        open_lesson: OpenLesson | None,
    ) -> None:
        super().__init__(go, settings)
        self._feedback = feedback
        self._trainer = trainer
        self._start = start
        self._open_lesson = open_lesson
        self._id = "drill" if open_lesson else "lesson"
        self._drill: Drill | None = None
        self._on_stage: Exercise | None = None
        self._answers_heard = 0

    @property
    def _workout(self) -> Workout | None:
        return self._drill.workout if self._drill else None

    def heading(self) -> str:
        return self.t.say(wording.title(self._workout))

    def body(self) -> Content:
        name = self._id
        return (
            h("div.drill-status", id=f"{name}-status"),
            stage_markup(f"{name}-stage", self.t("guide.board")),
            h("div.drill-text", id=f"{name}-text", tabindex="-1"),
            h("div.drill-bar", h("div.actions", id=f"{name}-actions"), h("div", id=f"{name}-mode")),
            h("p.unseen", id=f"{name}-announcer", role="status"),
        )

    def opened(self) -> None:
        super().opened()
        for signal in (self.dialogs.opened, self.dialogs.closed):
            self.listeners.until_closed(signal.connect(self._follow_view))
        self.listeners.until_closed(self.settings.changed.connect(lambda _: self._draw_mode()))
        self.listeners.on(document, "visibilitychange", lambda _: self._follow_view())
        self.listeners.on_key(self.element, self._key_down)
        self.listeners.until_closed(self._stop)
        self._begin(self._start)
        self._tick()

    def mounted(self) -> None:
        self.stage.acted.connect(self._act)
        self.stage.announced.connect(lambda news: self._announce(self.t.say(news)))
        if not self.element.querySelector(":focus-visible"):
            # A cursor that nobody asked for would look like a hint.
            self.stage.inputs.router.aim = "none"
        self._on_stage = None
        self._draw()

    def _begin(self, start: Start) -> None:
        async def begin() -> None:
            try:
                workout = await start()
            except StorageError:
                retry = partial(self._begin, start)
                self.region.update(f"{self._id}-text", unreadable(self.t, retry))
                return
            self._stop()
            self._drill = Drill(workout, self._trainer, self.close, self._begin)
            self._answers_heard = 0
            workout.changed.connect(self._draw)
            self.retitle()
            self._follow_view()
            self._drill.start()

        self.run(begin())

    def _stop(self) -> None:
        if self._drill:
            self._drill.stop()

    def _follow_view(self) -> None:
        if self._workout:
            self._workout.set_in_view(self.dialogs.is_on_top(self) and not document.hidden)

    def _tick(self) -> None:
        if not self.closed:
            later(_TICK_MS, self._tick)
            if self._workout and self._workout.is_timed and self._workout.phase == "asking":
                self._workout.check_time()
                self._draw_status(self._workout)

    def _act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        if self._drill:
            self._drill.act(intent, cell, device)

    def _key_down(self, event: Any) -> None:
        is_plain = not (event.repeat or event.ctrlKey or event.metaKey or event.altKey)
        if is_plain and self._workout:
            keys = {"h": self._workout.tell_more, "m": self.toggle_flag_mode}
            keys.get(event.key.lower(), lambda: None)()

    def _announce(self, text: str) -> None:
        announce(f"{self._id}-announcer", text)

    def _draw(self) -> None:
        drill, t = self._drill, self.t
        if drill is None:
            self.region.update(f"{self._id}-text", h("p.note", t("list.loading")))
            return
        workout = drill.workout
        self._draw_status(workout)
        self._draw_board(drill)
        verdict = wording.verdict(workout)
        if page := workout.page:
            words = in_speech(t, page.advice)
            text = h("p", in_markup(t, page.advice, self._open_lesson))
        else:
            words = " ".join(map(t.say, wording.summary(workout)))
            text = h("p", words)
        headline = verdict and h(f"strong.{verdict}", t(f"drill.{verdict}"))
        self.region.update(f"{self._id}-text", headline, text, h("p.note", id=f"{self._id}-note"))
        self._draw_mode()
        self._draw_buttons(drill)
        self._announce(f"{t(f'drill.{verdict}')} {words}" if verdict else words)
        if len(workout.done) > self._answers_heard:
            self._answers_heard = len(workout.done)
            self._feedback.play(answer_cue(right=workout.done[-1].right))
        self._move_focus(workout)

    def _draw_board(self, drill: Drill) -> None:
        stage, workout = self.stage, drill.workout
        exercise, game, page = workout.exercise, workout.game, workout.page
        if exercise is None or game is None:
            return
        if exercise is not self._on_stage:
            self._on_stage, position = exercise, game.position
            turned = workout.is_from_own_game and is_turned_in_play(position.size, self.settings)
            stage.viewport.forced_turn = turned
            stage.show(position.size, position)
            stage.inputs.board_changed(unawares=drill.may_repeat_input)
        elif stage.position != game.position:
            stage.repaint(game.position)
            if workout.phase == "asking":
                # Only a flag has changed, and the view stays where the player has put it.
                return
        draw_heat_map(stage.view, self.t, drill.heat_map())
        stage.point_out(page.advice if page else None)
        if page and workout.is_from_own_game and page.advice.marks:
            stage.bring_into_view(page.advice, _FINGER_TILE)
        elif page and workout.is_from_own_game:
            stage.close_in(drill.cells_in_question(), _FINGER_TILE)

    def _draw_status(self, workout: Workout) -> None:
        t, progress, game = self.t, workout.plan.progress(workout.done), workout.game
        bar = progress and h("progress", value=progress[0], max=progress[1], aria_hidden="true")
        mines = h("span", t("drill.mines_left", count=game.mines_left)) if game else None
        status = h("strong", " · ".join(map(t.say, wording.status(workout))))
        self.region.update(f"{self._id}-status", status, bar or h("i"), mines)

    def _draw_mode(self) -> None:
        self.region.update(f"{self._id}-mode", self.flag_mode_switch())
        device: InputDevice = "mouse" if has_mouse() else "touch"
        workout, flag_mode = self._workout, self.settings.flag_mode
        note = wording.footnote(workout, flag_mode, device) if workout else None
        self.region.update(f"{self._id}-note", note and self.t.say(note))

    def _draw_buttons(self, drill: Drill) -> None:
        lesser, main = drill.buttons()
        self.region.update(
            f"{self._id}-actions",
            action_button(self.t, lesser, id=f"{self._id}-more"),
            action_button(self.t, main, "primary", id=f"{self._id}-on"),
        )

    def _move_focus(self, workout: Workout) -> None:
        """Focus the board for a question, and afterwards the next button for a keyboard user."""
        if not self.dialogs.is_on_top(self):
            return
        focused = document.activeElement
        stays = focused.id == f"{self._id}-more" and not focused.disabled
        if workout.phase == "asking" and not stays:
            self.stage.view.focus_cursor()
        elif self.stage.inputs.router.aim == "cursor" and (not stays or workout.phase == "over"):
            by_id(f"{self._id}-on").focus()


def build_daily(app: App) -> DrillScreen:
    return _build(app, app.trainer.daily, app.go.lesson)


def build_lesson(app: App, topic: str) -> DrillScreen:
    return _build(app, partial(app.trainer.lesson, topic), None)


def build_practice(app: App, topic: str) -> DrillScreen:
    return _build(app, partial(app.trainer.practice, topic), app.go.lesson)


def build_timed_run(app: App) -> DrillScreen:
    return _build(app, app.trainer.timed_run, app.go.lesson)


def build_own_drills(app: App) -> DrillScreen:
    return _build(app, app.trainer.own_games, app.go.lesson)


def build_moment(app: App, log: Log, move: int) -> DrillScreen:
    """The position before a move, as an exercise."""
    return _build(app, partial(app.trainer.moment, log, move), app.go.lesson)


def _build(app: App, start: Start, open_lesson: OpenLesson | None) -> DrillScreen:
    settings = app.parts.settings
    return DrillScreen(app.go, settings, app.feedback, app.trainer, start, open_lesson)

"""How to Play, on a board with the real controls."""

from engine.grid import Cell
from ui.browser.board.board_screen import BoardScreen
from ui.browser.board.stage import stage_markup
from ui.browser.game.shortcuts_screen import key_list
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import announce, has_mouse
from ui.browser.platform.feedback import Feedback
from ui.controls.intents import InputDevice, Intent
from ui.game.feedback.cues import cue_for
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, caption
from ui.learn.guide import STEPS, Guide
from ui.settings import Settings


class GuideScreen(BoardScreen):
    title = "guide.title"
    style = "guide"

    def __init__(self, go: Navigator, settings: Settings, feedback: Feedback) -> None:
        super().__init__(go, settings)
        self._feedback = feedback
        self._guide = Guide()
        self._device: InputDevice = "mouse" if has_mouse() else "touch"

    def body(self) -> Content:
        t = self.t
        return (
            stage_markup("guide-stage", t("guide.board")),
            h("div.instruction", id="guide-step", aria_live="polite"),
            h("div", id="guide-actions"),
            h("div.setting", id="guide-mode"),
            h("p.unseen", id="guide-announcer", role="status"),
            h(
                "details",
                h("summary", t("guide.more")),
                h("p", t("guide.more.text")),
                key_list(t),
            ),
        )

    def opened(self) -> None:
        self.settings.set("welcomed", True)
        self.listeners.until_closed(self.settings.changed.connect(lambda _: self._draw_step()))
        super().opened()

    def mounted(self) -> None:
        position = self._guide.position
        self.stage.show(position.size, position)
        self.stage.acted.connect(self._act)
        self.stage.announced.connect(lambda news: announce("guide-announcer", self.t.say(news)))
        self._draw_step()

    def _act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        if device != "keyboard":
            self._device = device
        opened = self._guide.position.opened
        if changed := self._guide.act(intent, cell):
            position = self._guide.position
            self.stage.show_change(position, changed, cell)
            kind = "flag" if position.opened == opened else "open"
            self._feedback.play(cue_for(kind, changed.bit_count(), position.status))
        self._draw_step()

    def _restart(self) -> None:
        self._guide = Guide()
        self.stage.repaint(self._guide.position)
        self._draw_step()

    def _draw_step(self) -> None:
        t, guide, settings = self.t, self._guide, self.settings
        flag_mode, step = settings.flag_mode, guide.step
        marks = dict.fromkeys(step.clues, "clue") | ({step.cell: "target"} if step.cell else {})
        self.stage.view.decorate("data-mark", marks)
        mode = caption(t("bar.flag_mode"), t("mode.flag_on" if flag_mode else "mode.flag_off"))
        self.region.update("guide-mode", mode, self.flag_mode_switch())
        self.region.update(
            "guide-step",
            h("small", t("guide.progress", step=guide.steps_done + 1, steps=len(STEPS))),
            h("p", t.say(guide.instruction(flag_mode, self._device))),
            guide.correction and h("p.problem", t(f"guide.wrong.{guide.correction}")),
        )
        again = button(t("guide.again"), self._restart)
        play = button(t("guide.play"), self.close, "primary")
        course = button(t("guide.course"), self._go_to_course)
        self.region.update("guide-actions", guide.finished and actions(again, course, play))

    def _go_to_course(self) -> None:
        # Imported here so that How to Play does not load the solver.
        from engine.training.topics import TOPICS

        self.close()
        self.go.train()
        self.go.lesson(TOPICS[0])


def build(app: App) -> GuideScreen:
    return GuideScreen(app.go, app.parts.settings, app.feedback)

"""The level picker, with its options, the form for a custom board, and the games to go back to."""

from dataclasses import replace
from functools import partial
from typing import Any

from engine import LEVELS, Spec, SpecError
from engine.spec import GRADES
from ui.browser.game.saved_games import saved_games
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import by_id
from ui.game.boards.links import spec_message, whole_number
from ui.game.boards.setup import Setup, remembered_spec, spec_to_json
from ui.game.feedback.wording import size_text
from ui.game.saves.save_format import Save
from ui.game.saves.saves import Saves
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import caption, choice, field, problem, section, submit, switch, unreadable
from ui.settings import Settings
from ui.storage.database import StorageError

_SIZE = ("width", "height", "mines")


class LevelsScreen(Screen):
    title = "levels.title"

    def __init__(
        self, go: Navigator, settings: Settings, session: Session, switcher: Switcher, saves: Saves
    ) -> None:
        super().__init__(go)
        self._settings = settings
        self._session = session
        self._switcher = switcher
        self._saves = saves
        self._others: list[Save] | None = []
        self._spec = spec = remembered_spec(settings.board)
        self._options: dict[str, Any] = {
            "no_guess": spec.no_guess,
            "grade": spec.grade,
            "wide_start": spec.wide_start,
        }
        custom = remembered_spec(settings.custom_board) if spec.level else spec
        self._form_touched = spec.level is None
        self._typed = {name: str(getattr(custom, name)) for name in _SIZE}

    def opened(self) -> None:
        self.listeners.until_closed(self._session.replaced.connect(self._look_for_games))
        self._look_for_games()

    def body(self) -> Content:
        t, options = self.t, self._options
        grades = {name: t(f"grade.{name or 'any'}") for name in (None, *GRADES)}
        return (
            h("div.levels", (self._level(name, spec) for name, spec in LEVELS.items())),
            h("div.saved", self._saved_games(), id="saved-games"),
            self._switch("no_guess"),
            options["no_guess"]
            and h(
                "div.indented",
                choice("grade", t("grade.title"), grades, options["grade"], self._choose_grade),
                h("p.note", t(f"grade.{options['grade'] or 'any'}.note")),
            ),
            self._switch("wide_start"),
            section(t("level.custom"), self._custom_form()),
        )

    def _look_for_games(self) -> None:
        async def read() -> None:
            try:
                self._others = await self._saves.to_go_back_to(self._session.play)
            except StorageError:
                self._others = None
            self.region.update("saved-games", self._saved_games())
            for name, spec in LEVELS.items():
                self.region.update(f"{name}-progress", self._progress_badge(spec))

        self.run(read())

    def _saved_games(self) -> Content:
        if self._others is None:
            return unreadable(self.t, self._look_for_games)
        return saved_games(self.locale, self._others, self._go_back_to)

    def _go_back_to(self, save: Save) -> None:
        self._switcher.bring_back(save.setup, save.id)
        self.dialogs.close_all()

    def _level(self, name: str, spec: Spec) -> Content:
        size = size_text(self.t, spec.width, spec.height, spec.mines)
        current = name == self._spec.level and self._session.play.kind.own_level
        return h(
            f"button.level.{name}",
            h("span.swatch"),
            caption(self.t(f"level.{name}"), size),
            h("span", self._progress_badge(spec), id=f"{name}-progress"),
            current and icon("check"),
            aria_current="true" if current else None,
            on_click=partial(self._play, spec),
        )

    def _progress_badge(self, size: Spec) -> Content:
        """Whether choosing this size, with the options as they now are, would go on with a game."""
        wanted, play = Setup(replace(size, **self._options)), self._session.play
        going_on = [save.setup for save in self._others or () if not save.replacements]
        going_on += [play.setup] if play.status == "playing" else []
        return wanted in going_on and h("span.badge", self.t("saves.in_progress"))

    def _switch(self, option: str) -> Content:
        label, note = self.t(f"mode.{option}"), self.t(f"mode.{option}.note")
        return switch(label, note, self._options[option], partial(self._set, option), name=option)

    def _custom_form(self) -> Content:
        fields = (
            field(
                self.t(f"levels.{name}"),
                name,
                type="number",
                inputmode="numeric",
                value=self._typed[name],
                aria_describedby="levels-problem",
                on_input=partial(self._type, name),
            )
            for name in _SIZE
        )
        row = h("div.fields", fields, submit(self.t("levels.play")))
        fault = problem("levels-problem", self._form_touched and self._fault_in_form())
        return h("form", row, fault, novalidate=True, on_submit=self._submit)

    def _choose_grade(self, grade: str | None) -> None:
        self._set("grade", grade)

    def _set(self, option: str, value: object) -> None:
        """An option changes nothing until a board is chosen."""
        self._options[option] = value
        if not self._options["no_guess"]:
            self._options["grade"] = None
        self.redraw()

    def _type(self, name: str, text: str) -> None:
        self._typed[name], self._form_touched = text, True
        # Show no new error while the player is typing, but keep a visible one up to date.
        if by_id("levels-problem").textContent:
            self.region.update("levels-problem", self._fault_in_form())

    def _typed_spec(self) -> Spec:
        """Raises SpecError."""
        width, height, mines = (whole_number(self._typed[name]) for name in _SIZE)
        return Spec(width, height, mines, **self._options)

    def _fault_in_form(self) -> str | None:
        try:
            self._typed_spec()
        except SpecError as error:
            return self.t.say(spec_message(error))
        return None

    def _submit(self, typed: dict[str, str]) -> None:
        self._typed, self._form_touched = typed, True
        try:
            spec = self._typed_spec()
        except SpecError as error:
            self.show_problem("levels-problem", spec_message(error))
            return
        if spec.level is None:
            size = Spec(spec.width, spec.height, spec.mines)
            self._settings.set("custom_board", spec_to_json(size))
        self._play(spec)

    def _play(self, size: Spec) -> None:
        self._switcher.switch(Setup(replace(size, **self._options)))
        self.dialogs.close_all()


def build(app: App) -> LevelsScreen:
    parts = app.parts
    return LevelsScreen(app.go, parts.settings, parts.session, parts.switcher, parts.saves)

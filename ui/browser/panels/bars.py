"""The readouts and buttons around the board, and their keys."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine import LEVELS
from ui.browser.app import App
from ui.browser.panels.notices import Action
from ui.browser.platform.dom import Listeners, aria_bool, by_id, document, later
from ui.game.presentation import clock_text, mode_words
from ui.game.setup import Setup
from ui.kit.translation import Message

_BUTTON_KEYS = {"f2": "new-game", "m": "flag-mode", "p": "pause", "h": "hint"}
_REPLACED = Message("notice.replaced")
_LEVEL_KEYS = dict(zip("123", LEVELS, strict=True))


class Bars:
    def __init__(self, app: App) -> None:
        self._app = app
        self._session = session = app.session
        self._mines_left = by_id("mines-left")
        self._timer = by_id("timer")
        self._shown_mines: int | None = None
        self._tick: asyncio.TimerHandle | None = None

        clicks: dict[str, Callable[[], object]] = {
            "new-game": session.new_game,
            "pause": self._toggle_pause,
            "flag-mode": self._toggle_flag_mode,
            "level": lambda: app.open("levels"),
            "zoom-out": lambda: app.stage.zoom_by(-1),
            "zoom-fit": app.stage.fit,
            "zoom-in": lambda: app.stage.zoom_by(1),
            "hint": self._hint,
            "menu": lambda: app.open("menu"),
            "welcome-accept": lambda: app.open("guide"),
            "welcome-dismiss": self._end_welcome,
        }
        self._keys = {key: clicks[name] for key, name in _BUTTON_KEYS.items()}
        listeners = Listeners()
        for name, action in clicks.items():
            listeners.on(by_id(name), "click", _ignoring_event(action))
        # A right click that opens a mine is often followed by one more, where the card now is.
        listeners.on(by_id("field"), "contextmenu", lambda event: event.preventDefault())
        listeners.on(document, "keydown", self._key_down)

        for signal in (session.replaced, session.changed, app.locale.changed):
            signal.connect(self._draw)
        app.settings.changed.connect(lambda _: self._draw())
        if app.ranked:
            app.ranked.changed.connect(self._draw)
        session.undoable.connect(self._offer_undo)
        session.moved.connect(lambda *_: self._after_move())
        session.finished.connect(lambda _: self._end_welcome())

    def _toggle_flag_mode(self) -> None:
        self._app.settings.set("flag_mode", not self._app.settings.flag_mode)

    def _toggle_pause(self) -> None:
        if self._session.play.paused:
            self._session.resume()
        elif self._session.play.ranked and self._session.play.clock.running:
            self._app.notices.show(Message("ranked.no_pause"))
        else:
            self._session.pause("request")

    def _hint(self) -> None:
        # Two cards would leave the board too little room.
        self._end_welcome()
        self._app.coach.hint()

    def _offer_undo(self, possible: bool) -> None:
        if possible:
            self._app.notices.show(_REPLACED, Action("action.undo", self._undo))
        else:
            self._app.notices.withdraw(_REPLACED)

    def _undo(self) -> None:
        self._session.undo_new_game()
        self._app.stage.view.focus_cursor()

    def _end_welcome(self) -> None:
        if not self._app.settings.welcomed:
            self._app.settings.set("welcomed", True)

    def _key_down(self, event: Any) -> None:
        if self._app.screens or event.defaultPrevented:
            return
        key = event.key.lower()
        plain = not (event.ctrlKey or event.metaKey or event.altKey or event.repeat)
        if plain and key in self._keys:
            event.preventDefault()
            self._keys[key]()
        elif key == "z" and (event.ctrlKey or event.metaKey):
            self._undo()
        elif plain and key in _LEVEL_KEYS:
            self._pick_level(_LEVEL_KEYS[key])
        else:
            self._app.stage.inputs.key_down(event)

    def _pick_level(self, name: str) -> None:
        current, level = self._session.play.setup, LEVELS[name]
        base = current.spec if current.source == "random" else level
        setup = Setup(replace(base, width=level.width, height=level.height, mines=level.mines))
        # The key of the level in hand gives a new game, but never at the cost of one in progress.
        if setup != current or self._session.play.status != "playing":
            self._session.switch(setup)

    def _after_move(self) -> None:
        self._draw_mines()
        if self._session.play.clock.running != (self._tick is not None):
            self._draw()

    def _draw(self) -> None:
        play, settings, t = self._session.play, self._app.settings, self._app.locale.t
        by_id("flag-mode").setAttribute("aria-pressed", aria_bool(settings.flag_mode))
        by_id("flag-mode").title = t("mode.flag_on" if settings.flag_mode else "mode.flag_off")
        by_id("welcome").hidden = settings.welcomed
        by_id("pause").setAttribute("aria-pressed", aria_bool(play.paused is not None))
        pausable = play.clock.running and not play.ranked
        symbol = "play" if play.paused else "pause" if pausable else "clock"
        by_id("pause-icon").setAttribute("href", f"#icon-{symbol}")

        by_id("hint").disabled = play.status in ("won", "lost")
        waiting = len(self._app.ranked.waiting) if self._app.ranked else 0
        by_id("menu").toggleAttribute("data-waiting", waiting > 0)
        label = t("outbox.menu", count=waiting) if waiting else t("menu.title")
        by_id("menu").setAttribute("aria-label", label)
        self._draw_level()
        self._draw_mines()
        self._draw_clock()

    def _draw_level(self) -> None:
        play, ranked, locale = self._session.play, self._app.ranked, self._app.locale
        t, setup = locale.t, play.setup
        name, notes = f"level.{setup.spec.level or 'custom'}", mode_words(t, setup.mode)[1:]
        if setup.day:
            name, notes = "source.daily", [locale.day(setup.day, day="numeric", month="short")]
        elif setup.source != "random":
            notes.insert(0, t(f"source.{setup.source}"))
        if play.assisted:
            notes.insert(0, t("mode.assisted"))
        elif ranked and setup.source == "random":
            will_rank = play.ranked if play.game else ranked.referee.ranks(setup)
            notes.insert(0, t("ranked.yes" if will_rank else "ranked.no"))
        by_id("level-name").textContent = t(name)
        by_id("level-note").textContent = " · ".join(notes)

    def _draw_mines(self) -> None:
        if (left := self._session.play.mines_left) != self._shown_mines:
            self._shown_mines = left
            self._mines_left.textContent = str(left)

    def _draw_clock(self) -> None:
        clock = self._session.play.clock
        self._timer.textContent = clock_text(clock.elapsed)
        if self._tick:
            self._tick.cancel()
        self._tick = later(1001 - clock.elapsed % 1000, self._draw_clock) if clock.running else None


def _ignoring_event(action: Callable[[], object]) -> Callable[[Any], object]:
    return lambda _: action()

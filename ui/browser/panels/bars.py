"""The readouts and buttons around the board, and their keys."""

import asyncio
from collections.abc import Callable
from typing import Any

from engine import LEVELS
from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.panels.notices import Action, Notices
from ui.browser.platform.dom import Listeners, aria_bool, by_id, document
from ui.browser.platform.locale import Locale
from ui.game.presentation import clock_text, mode_words
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.tasks import later
from ui.kit.translation import Message
from ui.online.connection import Connection
from ui.settings import Settings

_BUTTON_KEYS = {"f2": "new-game", "m": "flag-mode", "p": "pause", "h": "hint"}
_REPLACED = Message("notice.replaced")
_LEVEL_KEYS = dict(zip("123", LEVELS.values(), strict=True))


class Bars:
    def __init__(
        self,
        session: Session,
        switcher: Switcher,
        settings: Settings,
        connection: Connection | None,
        stage: Stage,
        locale: Locale,
        go: Navigator,
        notices: Notices,
        hint: Callable[[], None],
    ) -> None:
        self._session = session
        self._switcher = switcher
        self._settings = settings
        self._connection = connection
        self._stage = stage
        self._locale = locale
        self._go = go
        self._notices = notices
        self._give_hint = hint
        self._mines_left = by_id("mines-left")
        self._timer = by_id("timer")
        self._shown_mines: int | None = None
        self._tick: asyncio.TimerHandle | None = None

        clicks: dict[str, Callable[[], object]] = {
            "new-game": switcher.new_game,
            "pause": session.toggle_pause,
            "flag-mode": self._toggle_flag_mode,
            "level": self._go.levels,
            "zoom-out": lambda: stage.zoom_by(-1),
            "zoom-fit": stage.fit,
            "zoom-in": lambda: stage.zoom_by(1),
            "hint": self._hint,
            "menu": self._go.menu,
            "welcome-accept": self._go.guide,
            "welcome-dismiss": self._end_welcome,
        }
        self._keys = {key: clicks[name] for key, name in _BUTTON_KEYS.items()}
        listeners = Listeners()
        for name, action in clicks.items():
            listeners.on(by_id(name), "click", _ignoring_event(action))
        # A right click that opens a mine is often followed by one more, where the card now is.
        listeners.on(by_id("field"), "contextmenu", lambda event: event.preventDefault())
        listeners.on(document, "keydown", self._key_down)

        for signal in (session.replaced, session.changed, locale.changed):
            signal.connect(self._draw)
        settings.changed.connect(lambda _: self._draw())
        if connection:
            connection.changed.connect(self._draw)
        switcher.undoable.connect(self._offer_undo)
        session.moved.connect(lambda *_: self._after_move())
        session.finished.connect(lambda _: self._end_welcome())

    def _toggle_flag_mode(self) -> None:
        self._settings.set("flag_mode", not self._settings.flag_mode)

    def _hint(self) -> None:
        # Two cards would leave the board too little room.
        self._end_welcome()
        self._give_hint()

    def _offer_undo(self, possible: bool) -> None:
        if possible:
            self._notices.show(_REPLACED, Action("action.undo", self._undo))
        else:
            self._notices.withdraw(_REPLACED)

    def _undo(self) -> None:
        self._switcher.undo_new_game()
        self._stage.view.focus_cursor()

    def _end_welcome(self) -> None:
        if not self._settings.welcomed:
            self._settings.set("welcomed", True)

    def _key_down(self, event: Any) -> None:
        if self._go.any_open or event.defaultPrevented:
            return
        key = event.key.lower()
        plain = not (event.ctrlKey or event.metaKey or event.altKey or event.repeat)
        if plain and key in self._keys:
            event.preventDefault()
            self._keys[key]()
        elif key == "z" and (event.ctrlKey or event.metaKey):
            self._undo()
        elif plain and key in _LEVEL_KEYS:
            self._switcher.pick_level(_LEVEL_KEYS[key])
        else:
            self._stage.inputs.key_down(event)

    def _after_move(self) -> None:
        self._draw_mines()
        if self._session.play.clock.running != (self._tick is not None):
            self._draw()

    def _draw(self) -> None:
        play, settings, t = self._session.play, self._settings, self._locale.t
        by_id("flag-mode").setAttribute("aria-pressed", aria_bool(settings.flag_mode))
        by_id("flag-mode").title = t("mode.flag_on" if settings.flag_mode else "mode.flag_off")
        by_id("welcome").hidden = settings.welcomed
        by_id("pause").setAttribute("aria-pressed", aria_bool(play.paused is not None))
        symbol = "play" if play.paused else "pause" if play.pausable else "clock"
        by_id("pause-icon").setAttribute("href", f"#icon-{symbol}")

        by_id("hint").disabled = play.over
        waiting = len(self._connection.outbox.waiting) if self._connection else 0
        by_id("menu").toggleAttribute("data-waiting", waiting > 0)
        label = t("outbox.menu", count=waiting) if waiting else t("menu.title")
        by_id("menu").setAttribute("aria-label", label)
        self._draw_level()
        self._draw_mines()
        self._draw_clock()

    def _draw_level(self) -> None:
        play, connection, locale = self._session.play, self._connection, self._locale
        t, setup = locale.t, play.setup
        name, notes = f"level.{setup.spec.level or 'custom'}", mode_words(t, setup.mode)[1:]
        if setup.day:
            name, notes = "source.daily", [locale.day(setup.day, day="numeric", month="short")]
        elif setup.kind.badge:
            notes.insert(0, t(setup.kind.badge))
        if play.assisted:
            notes.insert(0, t("mode.assisted"))
        elif play.continued and play.kind.counted:
            notes.insert(0, t("mode.second_try"))
        elif connection and play.kind.own_level:
            will_rank = play.kind.refereed if play.game else connection.referee.ranks(setup)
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

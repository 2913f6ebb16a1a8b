"""What the play screen's buttons do, and the keys that do the same."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine import LEVELS
from ui.browser.board.stage import Stage
from ui.browser.game_tools import GameTools
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, by_id, document
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.settings import Settings


class Commands:
    def __init__(
        self,
        session: Session,
        switcher: Switcher,
        settings: Settings,
        stage: Stage,
        tools: GameTools,
        go: Navigator,
    ) -> None:
        self._switcher = switcher
        self._stage = stage
        self._go = go
        buttons: dict[str, Callable[[], object]] = {
            "new-game": switcher.new_game,
            "pause": session.toggle_pause,
            "flag-mode": lambda: settings.set("flag_mode", not settings.flag_mode),
            "level": go.levels,
            "zoom-out": partial(stage.zoom_by, -1),
            "zoom-fit": stage.fit,
            "zoom-in": partial(stage.zoom_by, 1),
            "odds": tools.odds,
            "hint": tools.hint,
            "menu": go.menu,
        }
        self._keys: dict[str, Callable[[], object]] = {"r": switcher.retry, "?": go.shortcuts}
        for key, level in zip("123", LEVELS.values(), strict=True):
            self._keys[key] = partial(switcher.pick_level, level)
        listeners = Listeners()
        for name, action in buttons.items():
            listeners.on(by_id(name), "click", _ignoring_event(action))
            # The zoom keys are the board's own, as they work in the lesson and the viewer too.
            if not name.startswith("zoom") and (
                key := by_id(name).getAttribute("aria-keyshortcuts")
            ):
                self._keys[key.lower()] = action
        # A right click that opens a mine is often followed by one more, where the card now is.
        listeners.on(by_id("field"), "contextmenu", lambda event: event.preventDefault())
        listeners.on_key(document, self._key_down)
        stage.next_game_asked.connect(switcher.new_game)

    def undo(self) -> None:
        self._switcher.undo_new_game()
        self._stage.view.focus_cursor()

    def _key_down(self, event: Any) -> None:
        if self._go.dialogs.busy or event.defaultPrevented or event.repeat or event.altKey:
            return
        key, control = event.key.lower(), event.ctrlKey or event.metaKey
        if control and key == "z":
            self.undo()
        elif not control and key in self._keys:
            event.preventDefault()
            self._keys[key]()


def _ignoring_event(action: Callable[[], object]) -> Callable[[Any], object]:
    return lambda _: action()

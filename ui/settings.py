"""The player's choices. Each has a key of its own, so two tabs cannot undo each other's."""

import json
from collections.abc import Container, Mapping
from typing import Any

from ui.kit.device import Preferences
from ui.kit.signal import Signal

PREFIX = "minesweeper.setting."

_LONGEST = 2000
RANGES = {"hold_ms": range(150, 1001), "tile_size": range(16, 65)}
CHOICES: dict[str, tuple[object, ...]] = {
    "theme": ("system", "light", "dark"),
    "performance": ("auto", "low"),
    "skin": ("modern", "classic"),
    "hand": ("left", "right"),
}

# A newcomer's first boards need no guess.
FIRST_BOARD = {"width": 9, "height": 9, "mines": 10, "no_guess": True}

# The game sets these as it is played, and no screen offers them.
_BOOKKEEPING = {"welcomed", "knows_opening", "board", "custom_board"}


class Settings:
    flag_mode: bool = True
    question_marks: bool = False
    tap_chords: bool = True
    auto_flag: bool = False
    click_restarts: bool = False
    zoom_buttons: bool = False
    hand: str = "right"
    hold_ms: int = 350
    tile_size: int = 56
    dim_finished: bool = False
    side_panel: bool = False
    hint_answers: bool = False
    train_imported: bool = False
    skin: str = "modern"
    sound: bool = True
    haptics: bool = True
    theme: str = "system"
    # A language that has no catalog counts as "system".
    language: str = "system"
    performance: str = "auto"
    # The name in race links and exported files.
    player_name: str = ""
    # The code page of the names in replay files, once the player has been asked.
    name_encoding: str = ""
    welcomed: bool = False
    knows_opening: bool = False
    # The kind of board last played, and the last custom size, as `Spec` takes them.
    board: Mapping[str, Any] = {}
    custom_board: Mapping[str, Any] = {}

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.changed: Signal[[str]] = Signal()
        for name in NAMES:
            self.reload(name)

    def set(self, name: str, value: object) -> None:
        if not is_valid(name, value):
            raise ValueError(f"{value!r} is not a value of the setting {name}")
        self._preferences.set(PREFIX + name, json.dumps(value))
        self._adopt(name, value)

    def reload(self, name: str) -> None:
        """Take a setting from storage. One that makes no sense is left there and not used."""
        try:
            value = json.loads(self._preferences.get(PREFIX + name) or "null")
        except ValueError:
            return
        if is_valid(name, value):
            self._adopt(name, value)

    def chosen(self) -> dict[str, object]:
        """The settings that are stored, rather than left at their defaults."""
        return {name: getattr(self, name) for name in NAMES if self._preferences.get(PREFIX + name)}

    @property
    def has_chosen_level(self) -> bool:
        """The level that the game gave a newcomer is no choice of theirs."""
        return "board" in self.chosen() and self.board != FIRST_BOARD

    def fill_in(self, offered: Mapping[str, object]) -> tuple[int, int]:
        """Take the settings that have not been chosen here.

        Returns how many of the player's choices changed, and how many differ but were kept.
        """
        chosen = self.chosen()
        differing = {name for name in offered if offered[name] != getattr(self, name)}
        for name in offered.keys() - chosen.keys():
            self.set(name, offered[name])
        differing -= _BOOKKEEPING
        return len(differing - chosen.keys()), len(differing & chosen.keys())

    def _adopt(self, name: str, value: object) -> None:
        if value != getattr(self, name):
            setattr(self, name, value)
            self.changed.emit(name)


NAMES = tuple(Settings.__annotations__)


def is_valid(name: str, value: object) -> bool:
    if name not in NAMES or type(value) is not type(getattr(Settings, name)):
        return False
    if isinstance(value, dict | str):
        return len(json.dumps(value)) <= _LONGEST and value in CHOICES.get(name, (value,))
    allowed: Container[object] | None = RANGES.get(name)
    return allowed is None or value in allowed

"""What an import came to, in numbers and in words."""

from typing import NamedTuple

from ui.game.boards.setup import Setup
from ui.game.saves.save_format import Save
from ui.kit.translation import Message


class Imported(NamedTuple):
    new_games: int
    known_games: int
    # False if storage or the file gave out part of the way through.
    complete: bool = True
    # Games in progress that are new here, or that have gone further.
    arrived: tuple[Save, ...] = ()
    # Games in progress, here or in the file, that the other side has finished.
    retired: int = 0
    attempts: int = 0
    unreadable: int = 0
    results: int = 0
    settings_taken: int = 0
    settings_kept: int = 0
    # The level last played in the backup, and whether this device had one of its own.
    level: Setup | None = None
    level_is_chosen: bool = False

    def messages(self) -> list[Message]:
        first = "data.imported" if self.complete else "data.imported_part"
        counts = {
            "data.known": self.known_games,
            "data.arrived": len(self.arrived),
            "data.retired": self.retired,
            "data.attempts": self.attempts,
            "data.results": self.results,
            "data.settings_taken": self.settings_taken,
            "data.settings_kept": self.settings_kept,
            "data.set_aside": self.unreadable,
        }
        rest = (Message(key, {"count": count}) for key, count in counts.items() if count)
        return [Message(first, {"count": self.new_games}), *rest]

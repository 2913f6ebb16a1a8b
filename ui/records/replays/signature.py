"""The name under which a game leaves the device, in a link or a file."""

from ui.records.finished_game import FinishedGame
from ui.settings import Settings


class Signature:
    """The player's name starts as their account's. A changed or cleared name is remembered."""

    def __init__(self, game: FinishedGame, settings: Settings, account_name: str) -> None:
        self._settings = settings
        self.is_own = game.is_own
        own_name = settings.player_name if "player_name" in settings.chosen() else account_name
        self.name = own_name if game.is_own else game.record.name or ""

    def change(self, name: str) -> None:
        self.name = name.strip()
        if self.is_own:
            self._settings.set("player_name", self.name)

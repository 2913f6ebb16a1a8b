"""Starting races, and finding a game that has already been played against a ghost."""

from ui.game.play import Play
from ui.game.races import Race, race_of, with_race
from ui.game.reuse import rematch
from ui.game.setup import Setup
from ui.game.switcher import Switcher
from ui.kit.device import Platform
from ui.records.history import History
from ui.records.played import Played
from ui.records.record import board_hash
from ui.records.recorder import Recorder


class Racing:
    def __init__(
        self, switcher: Switcher, recorder: Recorder, history: History, platform: Platform
    ) -> None:
        self._switcher = switcher
        self._recorder = recorder
        self._history = history
        self._platform = platform

    def start(self, game: Played) -> None:
        """Raises SpecError for a board too large to play."""
        rival = game.ghost(game.record.name or "")._replace(own=game.is_own)
        setup = with_race(game.board_again(), Race(rival))
        if game.is_own:
            self._recorder.note_seen(game.record)
        self._switcher.switch(setup)

    def rematch(self, raced: Setup) -> None:
        board = rematch(raced.spec, self._platform.random_bytes(32))
        self._switcher.switch(with_race(board, Race()))

    async def earlier_game(self, play: Play) -> Played | None:
        """The player's first win on this race's board, or else their last loss.

        The rival's own game does not count. Raises StorageError.
        """
        race = race_of(play.setup)
        if play.game is None or race is None:
            return None
        rival = race.rival and (race.rival.time_ms, len(race.rival.times))
        games = await self._history.games_on(board_hash(play.game.board), play.setup.mode)
        games = [game for game in games if (game.time_ms, game.bbbv_solved) != rival]
        if not games:
            return None
        return await self._history.played(next((game for game in games if game.won), games[-1]))

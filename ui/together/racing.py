"""Starting races, and finding a game that has already been played against a ghost."""

from ui.game.boards.setup import Setup
from ui.game.play import Play
from ui.game.same_board import rematch
from ui.game.switcher import Switcher
from ui.kit.device import Platform
from ui.records.finished_game import FinishedGame
from ui.records.history.history import History
from ui.records.record import Record, board_hash
from ui.records.recorder import Recorder
from ui.together.ghost import Ghost
from ui.together.race_links import Race, rival_of, with_race
from ui.together.rivals import as_ghost


class Racing:
    def __init__(
        self, switcher: Switcher, recorder: Recorder, history: History, platform: Platform
    ) -> None:
        self._switcher = switcher
        self._recorder = recorder
        self._history = history
        self._platform = platform

    def start(self, game: FinishedGame, *, watched: bool = False) -> None:
        """`watched` if its mines were just on show. Raises SpecError for a board too large."""
        rival = as_ghost(game, game.record.name or "")._replace(own=game.is_own)
        setup = with_race(game.board_again(), Race(rival))
        if watched or game.is_own:
            self._recorder.note_watched(game.record)
        self._switcher.switch(setup)

    def rematch(self, raced: Setup) -> None:
        board = rematch(raced.spec, self._platform.random_bytes(32))
        self._switcher.switch(with_race(board, Race()))

    async def earlier_game(self, play: Play) -> FinishedGame | None:
        """The player's first clear of this race's board, or else their last loss.

        The rival's own game does not count. Raises StorageError.
        """
        rival, games = rival_of(play.setup), await self._own_games_on(play)
        if games:
            # A random board leaves no mark of its own, as it is seldom had twice.
            self._recorder.note_seen(games[0])
        games = [game for game in games if not (rival and _is_ghost_of(game, rival))]
        if not games:
            return None
        return await self._history.in_full(
            next((game for game in games if game.cleared), games[-1])
        )

    async def is_own_game(self, ghost: Ghost, play: Play) -> bool:
        """Whether a ghost on this board is of a game in the history. Raises StorageError."""
        return any(_is_ghost_of(game, ghost) for game in await self._own_games_on(play))

    async def _own_games_on(self, play: Play) -> list[Record]:
        if play.game is None:
            return []
        board, games = board_hash(play.game.board), await self._history.records(play.setup.mode)
        return [game for game in games if game.board_hash == board and game.game_id != play.id]


def _is_ghost_of(game: Record, ghost: Ghost) -> bool:
    return (game.time_ms, game.bbbv_solved) == (ghost.time_ms, len(ghost.times))

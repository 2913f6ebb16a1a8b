"""Which games the player has begun on a board. A game's end needs that without waiting."""

from engine import Board
from ui.kit.tasks import spawn
from ui.records import record
from ui.storage import keys
from ui.storage.database import Facts, StorageError, overlaps
from ui.storage.players import Players


class Tries:
    def __init__(self, players: Players) -> None:
        self._players = players
        # By board, the games begun on it.
        self._known: dict[str, set[str]] = {}
        self._board: Board | None = None
        players.changed.connect(self._changed)
        players.switched.connect(lambda *_: self._forget())

    def watch(self, board: Board) -> None:
        """Keep up with the tries at the board on the screen, whichever tab or device made them."""
        if board is not self._board:
            self._board = board
            spawn(self._read(board))

    def note(self, board_hash: str, game_id: str) -> Facts:
        """The fact to store."""
        self._known.setdefault(board_hash, set()).add(game_id)
        return {keys.try_key(board_hash, game_id): ""}

    def others(self, board_hash: str, game_id: str) -> set[str]:
        return self._known.get(board_hash, set()) - {game_id}

    async def _read(self, board: Board) -> None:
        known, name = self._known, record.board_hash(board)
        try:
            stored = await self._players.store.keys(keys.try_key(name, ""))
        except StorageError:
            # The next move asks again.
            self._board = None
        else:
            for key in stored:
                known.setdefault(name, set()).add(keys.game_of(key))

    def _changed(self, prefix: str) -> None:
        if self._board and overlaps(prefix, keys.TRIES):
            spawn(self._read(self._board))

    def _forget(self) -> None:
        self._known, self._board = {}, None

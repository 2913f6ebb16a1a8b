"""Games in progress, saved after every move.

Each move is a record of its own, with the tab's name in its key. So saving costs the same however
long the log is, and two tabs that play one game cannot overwrite each other's moves.
"""

from ui.game.play import Play
from ui.game.save_format import header_of, restore, state_of
from ui.game.setup import Setup
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.storage import UNREADABLE, Store, compact_json


def save_prefix(play: Play) -> str:
    return f"save/{play.setup.slot}/{play.id}/"


class Saves:
    def __init__(self, store: Store, time: TimeSource, tab: str) -> None:
        self._store = store
        self._time = time
        self._tab = tab
        # For each game that is whole in the store, how many of its moves are there.
        self._stored_moves: dict[str, int] = {}
        # By slot, the games that storage would not take.
        self._unsaved: dict[str, Play] = {}
        self.set_aside: Signal[[]] = Signal()

    def save(self, play: Play, *, header: bool = False) -> None:
        """Write the clock, the view and any new moves; with `header`, what seldom changes too."""
        if play.game is None:
            return
        prefix = save_prefix(play)
        stored = self._stored_moves.get(play.id)
        put = {f"{prefix}state": compact_json(state_of(play))}
        if stored is None or header:
            put[f"{prefix}game"] = compact_json(header_of(play))
        for index in range(stored or 0, len(play.moves)):
            put[f"{prefix}move/{index:07}/{self._tab}"] = compact_json(play.moves[index])
        self._stored_moves[play.id] = len(play.moves)
        if stored is None:
            self._unsaved.pop(play.setup.slot, None)
        written = self._store.write(put, [prefix] if stored is None else [])
        written.add_done_callback(
            lambda result: None if result.result() else self._keep_unsaved(play)
        )

    def save_state(self, play: Play) -> None:
        """Write the clock and the view, unless that would bring back a game that was dropped."""
        if play.id in self._stored_moves or self._unsaved.get(play.setup.slot) is play:
            self.save(play)

    def discard_slot(self, setup: Setup) -> None:
        self._store.write({}, [f"save/{setup.slot}/"])

    def discard(self, play: Play) -> None:
        if play.game is not None:
            self.forget(play)
            self._store.write({}, [save_prefix(play)])

    def forget(self, play: Play) -> None:
        """Stop counting on this game being stored: its next save writes all of it."""
        self._stored_moves.pop(play.id, None)
        if self._unsaved.get(play.setup.slot) is play:
            del self._unsaved[play.setup.slot]

    async def load(self, setup: Setup, prefer: str | None = None) -> Play | None:
        """The game in a setup's slot. Where two tabs each left one: `prefer`, or the latest."""
        if setup.slot in self._unsaved:
            return self._unsaved[setup.slot]
        prefix = f"save/{setup.slot}/"
        games: dict[str, dict[str, str]] = {}
        for key, value in (await self._store.read(prefix)).items():
            play_id, _, part = key.removeprefix(prefix).partition("/")
            games.setdefault(play_id, {})[part] = value
        found = []
        for play_id, parts in games.items():
            try:
                play, saved_at = restore(play_id, setup, parts, self._time)
            except UNREADABLE:
                self._put_aside(f"{prefix}{play_id}/", parts)
            else:
                found.append((play_id == prefer, saved_at, play_id, play))
        if not found:
            return None
        play = max(found)[-1]
        self._stored_moves[play.id] = len(play.moves)
        return play

    def _keep_unsaved(self, play: Play) -> None:
        self.forget(play)
        if play.status == "playing":
            self._unsaved[play.setup.slot] = play

    def _put_aside(self, prefix: str, parts: dict[str, str]) -> None:
        # A clock reading alone is what a closing tab leaves of a game that another tab finished.
        if parts.keys() == {"state"}:
            self._store.write({}, [prefix])
            return
        aside = f"aside/{self._time.wall()}/{prefix}"
        self._store.write({aside + part: value for part, value in parts.items()}, [prefix])
        self.set_aside.emit()

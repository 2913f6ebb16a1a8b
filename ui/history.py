"""Finished games: a short record of each, and its board and log apart. See docs/storage.md."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from engine import RULES_VERSION, Board, Move, Spec
from engine.tally import tally
from ui.play import Play
from ui.setup import mode_name, spec_to_json
from ui.storage import UNREADABLE, Store, compact_json

VERSION = 1
GUEST = ""


class Record(NamedTuple):
    """`source` is a setup's source, or `imported`. `fault` is the solver's word on a loss."""

    id: str
    mode: str
    spec: dict[str, Any]
    source: str
    player: str
    ended: int
    won: bool
    time_ms: int
    bbbv: int
    bbbv_solved: int
    clicks: int
    device: str = "mouse"
    seed: str | None = None
    board_hash: str | None = None
    day: str | None = None
    ranked_id: str | None = None
    assisted: bool = False
    continued: bool = False
    fault: str | None = None
    name: str | None = None
    version: int = VERSION

    @property
    def key(self) -> str:
        return f"game/{self.mode}/{self.id}"

    @property
    def counts(self) -> bool:
        """Whether it is a whole game of the player's own, and so part of the statistics."""
        return not self.continued and self.source != "imported"

    @property
    def timed(self) -> bool:
        """Whether its time can be a best time."""
        return self.won and self.counts and not self.assisted

    def full_spec(self) -> Spec:
        return Spec(**self.spec)

    def to_json(self) -> str:
        return compact_json({name: v for name, v in self._asdict().items() if v is not None})


class Log(NamedTuple):
    board: Board
    moves: list[Move]

    def to_json(self) -> str:
        stamps = {"version": VERSION, "rules": RULES_VERSION}
        return compact_json({**stamps, "rows": self.board.rows(), "moves": self.moves})

    @classmethod
    def from_json(cls, text: str) -> "Log":
        stored = json.loads(text)
        return cls(Board.from_rows(stored["rows"]), [Move(*move) for move in stored["moves"]])


def record_of(play: Play, player: str, ended: int) -> Record:
    assert play.game is not None
    numbers = tally(play.game.board, play.moves)
    return Record(
        id=play.id,
        mode=mode_name(play.setup.spec),
        spec=spec_to_json(play.setup.spec),
        source=play.setup.source,
        player=play.ticket.player if play.ticket else player,
        ended=ended,
        won=play.status == "won",
        time_ms=numbers.time_ms,
        bbbv=numbers.bbbv,
        bbbv_solved=numbers.bbbv_solved,
        clicks=numbers.clicks.total,
        device=play.device,
        seed=play.seed.hex() if play.seed else None,
        board_hash=sha256("\n".join(play.game.board.rows()).encode()).hexdigest()[:12],
        day=play.setup.day,
        ranked_id=play.ticket.game_id if play.ticket else None,
        assisted=play.assisted,
        continued=play.continued,
    )


class History:
    """The finished games of `player`, among those of everyone who has played on this device."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.player = GUEST
        self._best_times: dict[tuple[str, str], int | None] = {}

    async def add(self, record: Record, log: Log, drop: Iterable[str] = ()) -> bool:
        """Keep a game, and drop its save in the same write."""
        mode = record.player, record.mode
        if record.timed and mode in self._best_times:
            best = self._best_times[mode]
            self._best_times[mode] = record.time_ms if best is None else min(best, record.time_ms)
        put = {record.key: record.to_json(), f"log/{record.id}": log.to_json()}
        return await self.store.write(put, drop)

    async def amend(self, *records: Record) -> bool:
        return await self.store.write({record.key: record.to_json() for record in records})

    async def records(self, mode: str | None = None) -> list[Record]:
        """The player's games, oldest first."""
        return [record for record in await self._everyones(mode) if record.player == self.player]

    async def log(self, record_id: str) -> Log | None:
        key = f"log/{record_id}"
        try:
            return Log.from_json((await self.store.read(key))[key])
        except UNREADABLE:
            return None

    async def best_time(self, mode: str) -> int | None:
        if (self.player, mode) not in self._best_times:
            times = [record.time_ms for record in await self.records(mode) if record.timed]
            self._best_times[self.player, mode] = min(times, default=None)
        return self._best_times[self.player, mode]

    async def has_met(self, record: Record) -> bool:
        """Whether the player finished another game on the same board, and so has seen its mines."""
        others = (other for other in await self.records(record.mode) if other.id != record.id)
        return any(other.board_hash == record.board_hash for other in others)

    async def hand_over(self, giver: str, taker: str) -> None:
        """Make one player's games another's: a guest's on joining, a deleted account's back."""
        given = [record for record in await self._everyones(None) if record.player == giver]
        await self.amend(*(record._replace(player=taker) for record in given))
        self.changed_elsewhere()

    def changed_elsewhere(self) -> None:
        self._best_times.clear()

    async def _everyones(self, mode: str | None) -> list[Record]:
        records = []
        for text in (await self.store.read(f"game/{mode}/" if mode else "game/")).values():
            try:
                records.append(Record(**json.loads(text)))
            except UNREADABLE:
                # It stays in storage, and in backups, for a version that can read it.
                continue
        return sorted(records, key=lambda record: record.ended)

"""Finished games: a short record of each, and its board and log apart. See docs/storage.md."""

import json
from collections.abc import Iterable
from hashlib import sha256
from operator import itemgetter
from typing import Any, NamedTuple

from engine import Board, measure
from engine.tally import tally
from ui.game.kinds import KINDS, RANKED, Kind
from ui.game.log import Log
from ui.game.play import Play
from ui.kit.storage import UNREADABLE, Store, compact_json

VERSION = 1
GUEST = ""

_YEAR_9999 = 253_370_764_800_000


class Record(NamedTuple):
    """`source` is a setup's source, or `imported`. `fault` is the solver's word on a loss."""

    id: str
    mode: str
    source: str
    player: str
    ended: int
    outcome: str
    time_ms: int
    width: int
    height: int
    mines: int
    board_hash: str
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int
    left: int
    right: int
    double: int
    wasted: int
    used_flags: bool
    device: str = "mouse"
    seed: str | None = None
    day: str | None = None
    ranked_id: str | None = None
    assisted: bool = False
    continued: bool = False
    fault: str | None = None
    name: str | None = None
    version: int = VERSION

    @classmethod
    def from_json(cls, text: str) -> "Record":
        # Several times quicker than passing keywords, which tells with thousands of games.
        record = cls._make(_fields_in_order(cls._field_defaults | json.loads(text)))
        known = record.version == VERSION and all(map(isinstance, record, _FIELD_TYPES))
        if not known or record.outcome not in _OUTCOMES or not 0 <= record.ended < _YEAR_9999:
            raise ValueError("not a record of this version")
        return record

    def to_json(self) -> str:
        return compact_json({name: v for name, v in self._asdict().items() if v is not None})

    @property
    def key(self) -> str:
        return f"game/{self.mode}/{self.id}"

    @property
    def kind(self) -> Kind:
        return RANKED if self.ranked_id else KINDS[self.source]  # type: ignore[index]

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def counts(self) -> bool:
        """Whether it is a whole game of the player's own, and so part of the statistics."""
        return self.kind.counted and not self.continued

    @property
    def timed(self) -> bool:
        """Whether its time can be a best time."""
        return self.outcome == "won" and self.counts and not self.assisted


_FIELD_TYPES = tuple(Record.__annotations__.values())
_fields_in_order = itemgetter(*Record._fields)
_OUTCOMES = ("won", "lost", "unfinished")


def _hash_of(board: Board) -> str:
    return sha256("\n".join(board.rows()).encode()).hexdigest()[:12]


def record_of(record_id: str, log: Log, **facts: Any) -> Record:
    """The numbers that a log comes to, with the `facts` that it cannot tell."""
    board, numbers, metrics = log.board, tally(*log), measure(log.board)
    return Record(
        id=record_id,
        outcome="unfinished" if numbers.status == "playing" else numbers.status,
        time_ms=numbers.time_ms,
        width=board.width,
        height=board.height,
        mines=board.mines,
        board_hash=_hash_of(board),
        bbbv=numbers.bbbv,
        bbbv_solved=numbers.bbbv_solved,
        openings=metrics.openings,
        islands=metrics.islands,
        left=numbers.left.total,
        right=numbers.right.total,
        double=numbers.double.total,
        wasted=numbers.clicks.wasted,
        used_flags=numbers.used_flags,
        **facts,
    )


def record_of_play(play: Play, player: str, ended: int) -> Record:
    return record_of(
        play.id,
        play.log,
        mode=play.setup.mode,
        source=play.setup.source,
        player=play.ticket.player if play.ticket else player,
        ended=ended,
        device=play.device,
        seed=play.seed.hex() if play.seed else None,
        day=play.setup.day,
        ranked_id=play.ticket.game_id if play.ticket else None,
        assisted=play.assisted,
        continued=play.continued,
    )


class History:
    """The finished games of `player`, among those of everyone who has played on this device."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.player = GUEST
        self._best_times: dict[tuple[str, str], int | None] = {}

    async def add(self, record: Record, log: Log, drop: Iterable[str] = ()) -> bool:
        """Keep a game, and drop its save in the same write."""
        mode = record.player, record.mode
        if record.timed and mode in self._best_times:
            best = self._best_times[mode]
            self._best_times[mode] = record.time_ms if best is None else min(best, record.time_ms)
        put = {record.key: record.to_json(), f"log/{record.id}": log.to_json()}
        return await self._store.write(put, drop)

    async def amend(self, *records: Record) -> bool:
        return await self._store.write({record.key: record.to_json() for record in records})

    async def records(self, mode: str | None = None) -> list[Record]:
        """The player's games, oldest first."""
        return [record for record in await self._everyones(mode) if record.player == self.player]

    async def log(self, record_id: str) -> Log | None:
        key = f"log/{record_id}"
        try:
            return Log.from_json((await self._store.read(key))[key])
        except UNREADABLE:
            return None

    async def best_time(self, mode: str) -> int | None:
        player = self.player
        if (player, mode) not in self._best_times:
            times = [record.time_ms for record in await self.records(mode) if record.timed]
            self._best_times[player, mode] = min(times, default=None)
        return self._best_times[player, mode]

    def note_help(self, board: Board) -> None:
        """Remember help on a board even if its game is never finished."""
        self._store.write({f"helped/{_hash_of(board)}": "true"})

    async def has_met(self, record: Record) -> bool:
        """Whether the player has seen into this board before, at a game's end or with help."""
        if await self._store.read(f"helped/{record.board_hash}"):
            return True
        others = (other for other in await self.records() if other.id != record.id)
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
        for text in (await self._store.read(f"game/{mode}/" if mode else "game/")).values():
            try:
                records.append(Record.from_json(text))
            except UNREADABLE:
                # It stays in storage, and in backups, for a version that can read it.
                continue
        return sorted(records, key=lambda record: record.ended)

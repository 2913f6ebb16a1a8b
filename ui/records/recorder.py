"""Handles a game's end: it sends and stores the result first, and only then tells the views."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from ui.game import keys
from ui.game.play import Play
from ui.game.replacements import Replacement
from ui.game.save_format import reach_of
from ui.game.saves import Saves
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.storage import StorageError
from ui.kit.store import Store
from ui.kit.tasks import spawn
from ui.records.history import History, Result
from ui.records.record import Record, board_hash, record_of
from ui.records.rescue import Rescue
from ui.records.results import Entry, as_unsent, entry_for, read_unsent, unsent_key

# In the key of a try, this stands for the id of a game that was never played.
_WATCHED = "watched"


class Recorder:
    def __init__(
        self,
        store: Store,
        rescue: Rescue,
        time: TimeSource,
        saves: Saves,
        history: History,
    ) -> None:
        self._store = store
        self._rescue = rescue
        self._time = time
        self._saves = saves
        self._history = history
        # Hands a result to the outbox at once, and says whether it is on disk there.
        self.send: Callable[[Entry], Awaitable[bool]] | None = None
        self.finished: Signal[[Play, Record]] = Signal()
        # A finished game has been weighed against the earlier ones.
        self.recorded: Signal[[Play, Result]] = Signal()

    @property
    def player(self) -> str:
        return self._history.player

    def begin(self, play: Play) -> None:
        if play.kind.repeatable or play.continued:
            key = keys.try_key(board_hash(play.log.board), play.id, self._time.wall())
            self._store.write({key: self._player_of(play)})

    def give_up(self, play: Play) -> None:
        now, kind = self._time.wall(), play.kind
        abandoned = play.well_under_way and kind.counted and not play.continued
        on_its_day = play.setup.day in (None, self._time.day_of(now).isoformat())
        replacement = Replacement(
            at=now,
            reach=reach_of(play.move_parts),
            mode=play.setup.mode,
            player=self._player_of(play),
            well_under_way=play.well_under_way,
            abandoned=abandoned,
            ends_streak=abandoned and kind.competes and on_its_day,
            daily_board=board_hash(play.log.board) if play.setup.day else None,
        )
        if play.own_moves:
            # A game saved by version 1 left no mark when it began.
            self.begin(play)
        self._saves.replace(play, replacement)

    def finish(self, play: Play) -> None:
        ended = play.ended or self._time.wall()
        entry = entry_for(play, ended) if play.kind.refereed else None
        try:
            # First, since any delay in sending can add to the ranked time.
            sending = self.send(entry) if entry and self.send else None
        finally:
            record = self._record_of(play, ended)
            facts = {record.key: record.to_json()}
            facts[keys.log_key(record.id)] = _stored_log(play, record)
            self._saves.forget(play)
            retired = [play.save_folder, keys.picture_key(play.setup.slot)]
            self._rescue.write(facts | (as_unsent(entry) if entry else {}), drop=retired)
        if entry and sending:
            spawn(self._forget_once_sent(entry, sending))
        self.finished.emit(play, record)
        spawn(self._announce(play, record))

    def note_seen(self, record: Record) -> None:
        """A board from the history is about to be played again, by someone who knows it."""
        key = keys.try_key(record.board_hash, record.game_id, record.ended)
        self._store.write({key: record.player})

    def note_watched(self, record: Record) -> None:
        """A game's board is about to be played by someone who has seen its mines."""
        key = keys.try_key(record.board_hash, _WATCHED, self._time.wall())
        self._store.write({key: self._history.player})

    async def send_unsent(self) -> None:
        """Hand the outbox the results that it may not have: after a crash, or from a backup."""
        with suppress(StorageError):
            for text in (await self._store.read(keys.UNSENT)).values():
                if self.send and (entry := read_unsent(text)):
                    await self._forget_once_sent(entry, self.send(entry))

    def _player_of(self, play: Play) -> str:
        return play.ticket.player if play.ticket else self.player

    def _record_of(self, play: Play, ended: int) -> Record:
        return record_of(
            play.id,
            play.log,
            mode=play.setup.mode,
            source=play.setup.source,
            player=self._player_of(play),
            ended=ended,
            device=play.device,
            seed=play.seed.hex() if play.seed else None,
            day=play.setup.day,
            ended_on=self._time.day_of(ended).isoformat() if play.setup.day else None,
            ranked_id=play.ticket.game_id if play.ticket else None,
            assisted=play.assisted,
            continued=play.continued,
            pieced_together=play.pieced_together or None,
        ).named_by_content()

    async def _forget_once_sent(self, entry: Entry, sending: Awaitable[bool]) -> None:
        if await sending:
            self._store.write({}, [unsent_key(entry)])

    async def _announce(self, play: Play, record: Record) -> None:
        try:
            result = await self._history.result_of(record)
        except StorageError:
            # With nothing to compare it with, it is not called a best time.
            result = Result(record)
        self.recorded.emit(play, result)


def _stored_log(play: Play, record: Record) -> str:
    if not (play.stretches or play.setup.race):
        return play.log.to_json(play.rules)
    # Imported here to keep start-up short.
    from ui.records.played import Played

    return Played.of(play, record).log_json(play.rules)

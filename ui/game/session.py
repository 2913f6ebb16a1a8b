"""The game on the screen: starting it, playing it, pausing it, and putting it away."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import NamedTuple, Protocol

from engine import Board, Move, SpecError
from engine.grid import Cell
from ui.controls.intents import Intent, move_kind, starts_game
from ui.game.clock import Clock, TimeSource
from ui.game.dealing import Dealing, Referee
from ui.game.links import spec_message
from ui.game.play import Pause, Play
from ui.game.saves import Saves, save_prefix
from ui.game.setup import Setup, remembered_spec
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.records.history import History, Record, record_of_play
from ui.settings import Settings

_WELL_UNDER_WAY_MOVES = 4
_WELL_UNDER_WAY_MS = 10_000


class Platform(TimeSource, Protocol):
    def random_bytes(self, count: int) -> bytes: ...


class Outcome(NamedTuple):
    """A finished game as kept, with the best time that stood before it."""

    record: Record
    previous_best: int | None

    @property
    def new_best(self) -> bool:
        best = self.previous_best
        return self.record.timed and (best is None or self.record.time_ms < best)


def _well_under_way(play: Play) -> bool:
    long_played = play.own_moves > 0 and play.clock.elapsed >= _WELL_UNDER_WAY_MS
    return play.status == "playing" and (play.own_moves >= _WELL_UNDER_WAY_MOVES or long_played)


class Session:
    def __init__(
        self, platform: Platform, settings: Settings, saves: Saves, history: History, first: Setup
    ) -> None:
        self._platform = platform
        self._settings = settings
        self._saves = saves
        self._history = history
        self.referee: Referee | None = None
        self.play = self._fresh(first)
        self.dealing: Dealing | None = None
        self._switch: asyncio.Task[None] | None = None
        self._hidden_at: tuple[int, int] | None = None
        self._stale = False
        # Games that have just finished, and whose saves are not yet dropped.
        self._being_kept: set[str] = set()
        self._discarded: Play | None = None

        # Another game is on the screen.
        self.replaced: Signal[[]] = Signal()
        # A move was made, and changed the cells of this mask.
        self.moved: Signal[[Move, int]] = Signal()
        # The game paused, resumed, gained or lost its ranking, or got further with its dealing.
        self.changed: Signal[[]] = Signal()
        self.finished: Signal[[Play]] = Signal()
        self.recorded: Signal[[Play, Outcome]] = Signal()
        # Whether `undo_new_game` would now bring a game back.
        self.undoable: Signal[[bool]] = Signal()
        self.noticed: Signal[[Message]] = Signal()

    @property
    def idle(self) -> bool:
        """Whether the board is untouched, and the last game has been put away."""
        return self.play.status == "ready" and not self.dealing and not self._being_kept

    def switch(self, setup: Setup, prefer: str | None = None) -> "asyncio.Task[None]":
        """Put this game away, and show the one in another slot or else a fresh one."""

        async def load() -> None:
            saved = await self._saves.load(setup, prefer or self.play.id)
            if saved is None and setup.source == "practice":
                # With its game gone, there is no position to practise from.
                saved = await self._saves.load(Setup(setup.spec)) or self._fresh(Setup(setup.spec))
            if saved and saved.id in self._being_kept:
                saved = None
            elif saved and saved.id == self.play.id:
                saved = self.play
            self._offer_back(None)
            self._put_away()
            self._show(saved or self._fresh(setup))

        if self._switch:
            self._switch.cancel()
        self._switch = spawn(load())
        return self._switch

    def new_game(self) -> None:
        if self._switch and not self._switch.done():
            # It is meant for the game that is on its way, not the one still on show.
            self._switch.add_done_callback(lambda _: self.new_game())
            return
        old = self.play
        if old.status == "playing":
            self._saves.discard(old)
            self._stop_clock(old)
        # After the daily board or practice, the player goes back to their own level.
        aside = old.setup.source in ("daily", "practice")
        spec = remembered_spec(self._settings.board) if aside else old.setup.spec
        self._show(self._fresh(Setup(spec)))
        if old.setup.source != "random":
            spawn(self._resume_saved(self.play))
        if _well_under_way(old):
            self._offer_back(old)

    def undo_new_game(self) -> None:
        if (old := self._discarded) is None:
            return
        self._offer_back(None)
        if self.play.setup.slot == old.setup.slot and self.play.status == "playing":
            self._saves.discard(self.play)
        else:
            self._put_away()
        self._saves.save(old)
        self._show(old)

    def play_on(self, setup: Setup, board: Board, moves: Sequence[Move]) -> None:
        """Go on from a position of some other game: to take a move back, retry or practise."""
        self._offer_back(None)
        self._put_away()
        play = self._fresh(setup)
        play.begin(board, moves)
        play.given, play.assisted, play.continued = len(moves), True, True
        if setup == self.play.setup:
            play.seed, play.view = self.play.seed, self.play.view
        if setup.source == "practice":
            self._saves.discard_slot(setup)
        self._saves.save(play)
        self._show(play)

    def act(self, intent: Intent, cell: Cell, device: str) -> None:
        play = self.play
        if play.paused:
            self.resume()
        elif self.dealing:
            self.dealing.waiting_inputs.append((intent, cell, device))
        elif play.game is None:
            if starts_game(intent):
                self._deal(play.setup.start or cell, None if play.setup.start else device)
        elif play.status == "playing":
            kind = move_kind(intent, play.game, cell, self._settings.question_marks)
            self._make(kind, cell, device)

    def cancel_dealing(self) -> None:
        if self.dealing:
            self.dealing.cancel()
            self.dealing = None
            self.changed.emit()

    def assist(self) -> None:
        """Mark the game as helped, which gives up its ranking and its claim to a best time."""
        if self.play.status == "playing" and not self.play.assisted:
            self.play.assisted, self.play.ticket = True, None
            self._saves.save(self.play, header=True)
            if self.play.setup.repeatable:
                self._history.note_help(self.play.log.board)
            self.changed.emit()

    def pause(self, reason: Pause) -> None:
        if self.play.clock.running and not self.play.ranked:
            self.play.paused = reason
            self.play.clock.stop()
            self.save()
            self.changed.emit()

    def resume(self) -> None:
        if self.play.paused:
            self.play.paused = None
            self._start_clock()
            self.save()
            self.changed.emit()

    def save(self) -> None:
        if self.play.status == "playing" and not self._stale:
            self._saves.save_state(self.play)

    def hidden(self) -> None:
        self._hidden_at = self.play.clock.reading()
        self.pause("hidden")
        self.save()

    def shown(self) -> None:
        reading, self._hidden_at = self._hidden_at, None
        if reading and self.play.ranked and self.play.clock.running:
            self.play.clock.catch_up(reading)
        if self._stale:
            spawn(self._catch_up_with_store(self.play))

    def changed_elsewhere(self, key: str) -> None:
        """Another tab wrote or dropped this key."""
        if key.startswith("game/"):
            self._history.changed_elsewhere()
        ours = key.startswith(save_prefix(self.play)) and not key.endswith("/state")
        if ours and self.play.status == "playing" and not self._stale:
            self._stale = True
            if self._hidden_at is None:
                spawn(self._catch_up_with_store(self.play))

    def _fresh(self, setup: Setup) -> Play:
        play_id = f"{self._platform.wall():011x}{self._platform.random_bytes(4).hex()}"
        return Play(play_id, setup, Clock(self._platform))

    def _show(self, play: Play) -> None:
        if self.dealing:
            self.dealing.cancel()
        self.play, self.dealing, self._stale = play, None, False
        self._start_clock()
        self.replaced.emit()
        if self._hidden_at:
            self.hidden()
        if play.game is None and play.setup.start:
            self._deal(play.setup.start, None)
        elif play.status in ("won", "lost"):
            # The page closed between the last move and keeping the result.
            self._finish(play)

    def _put_away(self) -> None:
        self._stop_clock(self.play)
        self.save()

    def _offer_back(self, play: Play | None) -> None:
        """The offer ends once taking it would cost another game that is well under way."""
        if play or self._discarded:
            self._discarded = play
            self.undoable.emit(play is not None)

    def _start_clock(self) -> None:
        if self.play.status == "playing" and self.play.own_moves and not self.play.paused:
            self.play.clock.start()

    def _stop_clock(self, play: Play) -> None:
        if not play.ranked:
            play.clock.stop()

    async def _resume_saved(self, fresh: Play) -> None:
        saved = await self._saves.load(fresh.setup)
        if saved and self.play is fresh and fresh.game is None and not self.dealing:
            self._show(saved)

    async def _catch_up_with_store(self, play: Play) -> None:
        made = len(play.moves)
        finished_elsewhere = await self._history.log(play.id) is not None
        saved = await self._saves.load(play.setup, prefer=play.id)
        if self.play is not play or play.status != "playing":
            return
        if len(play.moves) != made:
            await self._catch_up_with_store(play)
        elif saved and saved.id == play.id:
            saved.view, saved.paused = play.view, play.paused
            self._show(saved)
        elif finished_elsewhere:
            self._show(self._fresh(Setup(play.setup.spec)))
            self.noticed.emit(Message("notice.finished_elsewhere"))
        else:
            # The other tab started anew, but this one may want to play on.
            self._stale = False
            self._saves.forget(play)

    def _deal(self, cell: Cell, device: str | None) -> None:
        """Get the board and open `cell`: the player's move, or with no device, the setup's."""
        play = self.play

        def dealt(board: Board) -> None:
            waiting = self.dealing.waiting_inputs if self.dealing else []
            self.dealing = None
            if device:
                play.begin(board)
                self._make("open", cell, device)
            else:
                play.begin(board, [Move(0, "open", *cell)])
                play.given = 1
                self._saves.save(play)
                self._show(play)
            self.changed.emit()
            for intent, waiting_cell, waiting_device in waiting:
                self.act(intent, waiting_cell, waiting_device)
            if self._hidden_at:
                self.hidden()

        def refused(error: SpecError) -> None:
            self.cancel_dealing()
            self.noticed.emit(spec_message(error))

        self.dealing = Dealing(play, cell, self._platform, self.referee, self.changed.emit)
        self.dealing.run(self._platform.random_bytes(32), dealt, refused)

    def _make(self, kind: str, cell: Cell, device: str) -> None:
        play = self.play
        changed = play.make(kind, *cell, device)
        self.moved.emit(play.moves[-1], changed)
        self._saves.save(play)
        if self._discarded and _well_under_way(play):
            self._offer_back(None)
        if play.status != "playing":
            self._finish(play)

    def _finish(self, play: Play) -> None:
        # First, since any delay in sending can add to the ranked time.
        queued = self.referee.submit(play) if self.referee and play.ranked else None
        self._being_kept.add(play.id)
        self.finished.emit(play)
        spawn(self._keep(play, queued, self._platform.wall()))

    async def _keep(self, play: Play, queued: Awaitable[bool] | None, ended: int) -> None:
        # The save is dropped only once the queue has the result, so no moment has neither.
        safe = queued is None or await queued
        record = record_of_play(play, self._history.player, ended)
        if play.setup.repeatable and await self._history.has_met(record):
            record = record._replace(assisted=True)
        previous_best = await self._history.best_time(record.mode)
        self._saves.forget(play)
        await self._history.add(record, play.log, drop=[save_prefix(play)] if safe else [])
        self._being_kept.discard(play.id)
        self.recorded.emit(play, Outcome(record, previous_best))

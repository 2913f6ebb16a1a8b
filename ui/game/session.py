"""The game on the screen: starting it, playing it, pausing it, and putting it away."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from engine import Board, Move, Spec, SpecError
from engine.grid import Cell
from ui.controls.intents import InputDevice, Intent, MoveKind, move_kind, starts_game
from ui.game.clock import Clock
from ui.game.dealing import Dealing, Referee
from ui.game.links import spec_message
from ui.game.play import Pause, Play
from ui.game.saves import Saves
from ui.game.setup import Setup, remembered_spec, spec_to_json
from ui.kit.device import Platform
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.settings import Settings


class Recorder(Protocol):
    being_kept: set[str]

    def finish(self, play: Play) -> None: ...

    def note_help(self, play: Play) -> None: ...


class Session:
    def __init__(
        self, platform: Platform, settings: Settings, saves: Saves, recorder: Recorder, first: Setup
    ) -> None:
        self._platform = platform
        self._settings = settings
        self._saves = saves
        self._recorder = recorder
        self.referee: Referee | None = None
        self.play = self.fresh(first)
        self.dealing: Dealing | None = None
        self._switch: asyncio.Task[None] | None = None
        self._hidden_at: tuple[int, int] | None = None
        self._screened = False
        self._discarded: Play | None = None

        # Another game is on the screen.
        self.replaced: Signal[[]] = Signal()
        # A move was made, and changed the cells of this mask.
        self.moved: Signal[[Move, int]] = Signal()
        # The game paused, resumed, gained or lost its ranking, or got further with its dealing.
        self.changed: Signal[[]] = Signal()
        self.finished: Signal[[Play]] = Signal()
        # The page is visible again.
        self.returned: Signal[[]] = Signal()
        self.rested: Signal[[]] = Signal()
        # Whether `undo_new_game` would now bring a game back.
        self.undoable: Signal[[bool]] = Signal()
        self.noticed: Signal[[Message]] = Signal()

    @property
    def busy(self) -> bool:
        """Whether there is more on the screen than an untouched board."""
        return self.play.status != "ready" or self.dealing is not None

    @property
    def is_hidden(self) -> bool:
        return self._hidden_at is not None

    def switch(self, setup: Setup, prefer: str | None = None) -> "asyncio.Task[None]":
        """Put this game away, and show the one in another slot or else a fresh one."""

        async def load() -> None:
            saved = await self._saves.load(setup, prefer or self.play.id)
            if saved is None and setup.kind.disposable:
                # With its game gone, there is no position to practise from.
                saved = await self._saves.load(Setup(setup.spec)) or self.fresh(Setup(setup.spec))
            if saved and saved.id in self._recorder.being_kept:
                saved = None
            elif saved and saved.id == self.play.id:
                saved = self.play
            self._offer_back(None)
            self._put_away()
            self.show(saved or self.fresh(setup))

        if self._switch:
            self._switch.cancel()
        self._switch = spawn(load())
        return self._switch

    def pick_level(self, level: Spec) -> None:
        """Go to a size with the options in hand. A game in progress at that size is left alone."""
        current = self.play.setup
        base = current.spec if current.kind.own_level else level
        setup = Setup(replace(base, width=level.width, height=level.height, mines=level.mines))
        if setup != current or self.play.status != "playing":
            self.switch(setup)

    def new_game(self) -> None:
        if self._switch and not self._switch.done():
            # It is meant for the game that is on its way, not the one still on show.
            self._switch.add_done_callback(lambda _: self.new_game())
            return
        old = self.play
        if old.status == "playing":
            self._saves.discard(old)
            self._stop_clock(old)
        spec = old.setup.spec if old.kind.keeps_size else remembered_spec(self._settings.board)
        self.show(self.fresh(Setup(spec)))
        if not old.kind.own_level:
            spawn(self._resume_saved(self.play))
        if old.well_under_way:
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
        self.show(old)

    def take_back(self) -> None:
        """Go on from the position before the last move."""
        self.play_on(self.play.setup, self.play.log.board, self.play.moves[:-1])

    def retry(self) -> None:
        """Go on from the position after the first opening."""
        board, moves = self.play.log
        opening = next(index for index, move in enumerate(moves) if move.kind == "open")
        self.play_on(self.play.setup, board, moves[: opening + 1])

    def play_on(self, setup: Setup, board: Board, moves: Sequence[Move]) -> None:
        """Go on from a position of some other game: to take a move back, retry or practise."""
        self._offer_back(None)
        self._put_away()
        play = self.fresh(setup)
        play.begin(board, moves)
        play.given, play.assisted, play.continued = len(moves), True, True
        if setup == self.play.setup:
            play.seed, play.view = self.play.seed, self.play.view
        if setup.kind.disposable:
            self._saves.discard_slot(setup)
        self._saves.save(play)
        self.show(play)

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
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
            self._recorder.note_help(self.play)
            self.changed.emit()

    def pause(self, reason: Pause) -> None:
        if self.play.pausable:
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

    def toggle_pause(self) -> None:
        if self.play.paused:
            self.resume()
        elif self.play.clock.running and not self.play.pausable:
            self.noticed.emit(Message("ranked.no_pause"))
        else:
            self.pause("request")

    def screen(self, screened: bool) -> None:
        """A screen now lies over the game, or the last one has closed."""
        self._screened = screened
        if screened:
            self.pause("screen")
        elif self.play.paused == "screen":
            self.resume()

    def save(self) -> None:
        if self.play.status == "playing" and not self.play.behind:
            self._saves.save_state(self.play)

    def hidden(self) -> None:
        self._hidden_at = self.play.clock.reading()
        self.pause("hidden")
        self.save()

    def shown(self) -> None:
        reading, self._hidden_at = self._hidden_at, None
        if reading and self.play.kind.refereed and self.play.clock.running:
            self.play.clock.catch_up(reading)
        self.returned.emit()

    def fresh(self, setup: Setup) -> Play:
        play_id = f"{self._platform.wall():011x}{self._platform.random_bytes(4).hex()}"
        return Play(play_id, setup, Clock(self._platform))

    def show(self, play: Play) -> None:
        if self.dealing:
            self.dealing.cancel()
        self.play, self.dealing = play, None
        if play.kind.own_level:
            self._settings.set("board", spec_to_json(play.setup.spec))
        self._start_clock()
        self.replaced.emit()
        if self._screened:
            self.pause("screen")
        if self._hidden_at:
            self.hidden()
        if play.game is None and play.setup.start:
            self._deal(play.setup.start, None)
        elif play.over:
            # The page closed between the last move and keeping the result.
            self._finish(play)
        self.rested.emit()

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
        if not play.kind.refereed:
            play.clock.stop()

    async def _resume_saved(self, fresh: Play) -> None:
        saved = await self._saves.load(fresh.setup)
        if saved and self.play is fresh and fresh.game is None and not self.dealing:
            self.show(saved)

    def _deal(self, cell: Cell, device: InputDevice | None) -> None:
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
                self.show(play)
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

    def _make(self, kind: MoveKind, cell: Cell, device: InputDevice) -> None:
        play = self.play
        changed = play.make(kind, *cell, device)
        self.moved.emit(play.moves[-1], changed)
        self._saves.save(play)
        if self._discarded and play.well_under_way:
            self._offer_back(None)
        if play.status != "playing":
            self._finish(play)

    def _finish(self, play: Play) -> None:
        self._recorder.finish(play)
        self.finished.emit(play)

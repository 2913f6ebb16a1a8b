"""Which game is on the screen: another level, a new game, or an earlier one brought back."""

import asyncio
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine import Board, Move, Spec
from ui.game.boards.setup import Setup
from ui.game.kinds import DAILY_SIZE
from ui.game.play import Origin, Play
from ui.game.saves.saves import Saves
from ui.game.screen_state import ScreenState
from ui.game.session import Recorder, Session
from ui.game.trace import stretches_before
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import in_slices, spawn
from ui.kit.translation import Message
from ui.storage.database import StorageError
from ui.storage.players import Player

# A restart is a quick one if the game was this young, and the last restart this recent.
_QUICK_GAME_MS = 10_000
_RUN_OF_RESTARTS_MS = 60_000


class Switcher:
    def __init__(
        self, session: Session, saves: Saves, recorder: Recorder, time: TimeSource
    ) -> None:
        self._time = time
        self._restarted_at = -math.inf
        self._session = session
        self._saves = saves
        self._recorder = recorder
        self._switch: asyncio.Task[None] | None = None
        self._replaced: Play | None = None
        # By slot, the game that this tab last put away there.
        self._left: dict[str, Play] = {}
        # Whether to offer `undo_new_game`. After a quick restart it works, but is not offered.
        self.undoable: Signal[[bool]] = Signal()
        self.rested: Signal[[]] = Signal()
        session.moved.connect(lambda *_: self._end_offer_if_moved_on())

    @property
    def busy(self) -> bool:
        """Whether a game is on its way from storage."""
        return self._switch is not None and not self._switch.done()

    def switch(self, setup: Setup, prefer: str | None = None) -> "asyncio.Task[None]":
        """Put this game away, and show the one in another slot or else a fresh one."""
        return self._start_switch(setup, prefer, self._change_to)

    def bring_back(self, setup: Setup, game_id: str) -> "asyncio.Task[None]":
        """Show a stored game, and undo its replacement if it had one."""
        return self._start_switch(setup, game_id, self._take_up)

    def pick_level(self, level: Spec) -> None:
        """Go to a size with the options in hand. A game in progress at that size is left alone."""
        play = self._session.play
        base = play.setup.spec if play.kind.own_level else level
        setup = Setup(replace(base, width=level.width, height=level.height, mines=level.mines))
        if setup != play.setup or play.status != "playing":
            self.switch(setup)

    def new_game(self) -> None:
        if self._switch and self.busy:
            # A game is still loading. New game is meant for that one, so wait for it.
            self._switch.add_done_callback(lambda _: self.new_game())
            return
        self._restart_from(self._session.play)
        self.start_over()

    def start_over(self) -> None:
        """Leave a game that is over or given up, for a fresh board of an ordinary level."""
        session, old = self._session, self._session.play
        level = Setup(old.setup.spec) if old.kind.keeps_size else session.own_level
        self._show(session.fresh(level))
        if not old.kind.own_level:
            spawn(self._resume_and_say_so(session.play))

    def resume_saved(self) -> None:
        """If the board on the screen is untouched, show the game that is saved in its slot."""
        if not self._session.busy:
            spawn(self._resume_saved(self._session.play))

    def undo_new_game(self) -> None:
        if (old := self._replaced) is not None:
            self._cancel_switch()
            self._take_up(old)
            # Another tab may have played it on in the meantime.
            self._saves.set_behind(old, True)
            self._session.returned.emit()

    def take_back(self) -> None:
        """After a loss, go on from the position before the last move."""
        if (lost := self._session.play).status == "lost":
            play = self._going_on(lost, lost.moves[:-1])
            self._recorder.begin(play)
            self._start(play)

    def retry(self) -> None:
        """Play the board on the screen again, from the position after its first opening."""
        old = self._session.play
        if old.game is None or self.busy:
            return
        if old.kind.refereed and not old.over:
            # Losing on the copy would show the mines of a game that can be brought back.
            self._session.noticed.emit(Message("ranked.no_retry"))
            return
        opening = old.moves[: [move.kind for move in old.moves].index("open") + 1]
        if opening != old.moves:
            # The opening shows nothing new, so only a move or a hint counts as another try.
            self._start(self._going_on(old, opening))
            if not old.over:
                self._give_up(old)
                # Offered however short the game was, as the key for this is easily hit by mistake.
                if not old.well_under_way:
                    self._offer_back(old)

    def practise(self, setup: Setup, board: Board, moves: Sequence[Move]) -> None:
        """Go on from a position of any game. An earlier practice game is replaced."""
        play = self._session.fresh(setup)
        play.begin(board, play.origin._replace(given=len(moves), continued=True), moves)
        self._recorder.begin(play)
        self._start(play)
        spawn(self._give_up_others(play))

    def follow_player(self, before: Player, same_person: bool) -> None:
        """The game on the screen stays with whoever was playing it."""
        session, play = self._session, self._session.play
        self._cancel_switch()
        self._offer_back(None)
        self._left.clear()
        if play.game is None:
            self.resume_saved()
        elif not same_person:
            # At once, so that no move of the last player's game is stored as the new one's.
            self._show(session.fresh(session.own_level))
            if play.kind.own_level or play.kind.needs_save:
                self.resume_saved()
            else:
                self.switch(play.setup)
        elif not play.over:
            spawn(self._saves.take_over(play, before))
            if play.own_moves:
                self._recorder.begin(play)

    def _cancel_switch(self) -> None:
        if self._switch:
            self._switch.cancel()
            self._switch = None

    def _start_switch(
        self, asked: Setup, prefer: str | None, arrive: Callable[[Play], None]
    ) -> "asyncio.Task[None]":
        async def load_and_show() -> None:
            level = setup = await self._without_spoiler(asked)
            saved = await self._load(setup, prefer)
            if saved is None and setup.kind.needs_save:
                level = Setup(setup.spec)
                saved = await self._load(level)
            if saved and setup.race != saved.setup.race and (setup.race or not saved.own_moves):
                # The daily board has one save. A game under way goes on against the newest rival.
                saved.race_against(setup.race)
                self._saves.save(saved, header=True)
            arrive(saved or self._session.fresh(level))

        self._cancel_switch()
        self._switch = spawn(load_and_show())
        self._switch.add_done_callback(lambda _: self.rested.emit())
        return self._switch

    async def _without_spoiler(self, setup: Setup) -> Setup:
        """A link to today's daily board plays as the daily, as a loss would show the mines."""
        is_of_its_size = (setup.spec.width, setup.spec.height) == DAILY_SIZE
        if setup.day or setup.kind.own_level or setup.kind.needs_save or not is_of_its_size:
            return setup
        from ui.game.boards.daily import unless_daily

        today = self._time.day_of(self._time.wall()).isoformat()
        return await in_slices(unless_daily(setup, today), self._time)

    async def _load(self, setup: Setup, wanted: str | None = None) -> Play | None:
        session, left = self._session, self._left.get(setup.slot)
        if session.play.setup.slot == setup.slot:
            left, wanted = session.play, wanted or session.play.id
        try:
            saved = await self._saves.load(setup.slot, wanted, left.id if left else None)
        except StorageError:
            session.noticed.emit(Message("notice.unreadable"))
            saved = left if left and left.game else None
        if saved is None or saved.id != session.play.id:
            return saved
        # The screen's copy has any move that was made during the read.
        self._saves.copy_replacements(saved, session.play)
        return None if session.play.over else session.play

    async def _resume_saved(self, fresh: Play) -> bool:
        saved = await self._load(fresh.setup)
        if saved and self._session.play is fresh and not self._session.busy:
            self._show(saved)
            return True
        return False

    async def _resume_and_say_so(self, fresh: Play) -> None:
        """The player asked for a new game, and would be puzzled by an old one."""
        if await self._resume_saved(fresh):
            self._session.noticed.emit(Message("notice.resumed"))

    def _show(self, play: Play) -> None:
        self._left.pop(play.setup.slot, None)
        self._session.show(play)

    def _change_to(self, play: Play) -> None:
        old = self._session.play
        self._offer_back(None)
        self._session.put_away()
        if old.status == "playing":
            self._left[old.setup.slot] = old
        self._show(play)

    def _take_up(self, play: Play) -> None:
        """Show a stored game. If it was replaced, it now replaces the one that took its place."""
        old = self._session.play
        in_its_place = old is not play and old.setup.slot == play.setup.slot
        swap = in_its_place and self._saves.is_replaced(play)
        if play.status == "playing":
            self._saves.bring_back(play)
        if swap and old.status == "playing":
            self._offer_back(None)
            self._give_up(old)
            self._show(play)
        else:
            self._change_to(play)

    def _give_up(self, play: Play, *, quietly: bool = False) -> None:
        if play is self._session.play:
            self._session.put_away()
        self._recorder.give_up(play)
        if play.well_under_way:
            self._offer_back(play, quietly=quietly)

    def _restart_from(self, old: Play) -> None:
        now = self._time.steady()
        in_a_run = now - self._restarted_at < _RUN_OF_RESTARTS_MS
        if old.game:
            self._restarted_at = now
        if old.status == "playing":
            self._give_up(old, quietly=in_a_run and old.clock.elapsed < _QUICK_GAME_MS)

    async def _give_up_others(self, play: Play) -> None:
        # If they cannot be read they stay in progress, and the level picker lists them.
        with suppress(StorageError):
            for save in await self._saves.games(play.setup.slot):
                if save.id in (play.id, self._session.play.id) or save.replacements:
                    continue
                if old := await self._saves.open(save):
                    self._give_up(old)

    def _going_on(self, old: Play, moves: Sequence[Move]) -> Play:
        path = stretches_before(old.screen.stretches, moves[-1].t if moves else 0)
        play = self._session.fresh(old.setup, ScreenState(old.screen.view, stretches=path))
        origin = Origin(old.origin.seed, old.origin.rules, given=len(moves), continued=True)
        play.begin(old.log.board, origin, moves)
        if old.assisted:
            play.assist()
        return play

    def _start(self, play: Play) -> None:
        self._cancel_switch()
        self._saves.save(play)
        self._change_to(play)

    def _offer_back(self, play: Play | None, *, quietly: bool = False) -> None:
        if play or self._replaced:
            self._replaced = play
            self.undoable.emit(play is not None and not quietly)

    def _end_offer_if_moved_on(self) -> None:
        """Stop offering Undo once the new game is well under way. The picker keeps the old one."""
        if self._replaced and self._session.play.well_under_way:
            self._offer_back(None)

"""The analysis board as a player works it: entering a position, or reading its answer."""

import asyncio
from collections.abc import Awaitable, Callable

from engine import Spec
from engine.grid import Cell
from engine.position import Position
from ui.controls.intents import InputDevice, Intent
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.learn.analysis.analyser import Analyser
from ui.learn.analysis.draft import COVERED, FLAG, NUMBERS, Draft
from ui.learn.analysis.editor import Editor
from ui.learn.analysis.game_guard import GameGuard, may_be_daily
from ui.learn.analysis.kept_position import KeptPosition


class Workbench:
    def __init__(
        self,
        kept: KeptPosition,
        level: Spec,
        guard: GameGuard,
        time: TimeSource,
        drawn: Callable[[], Awaitable[object]],
    ) -> None:
        """It starts on the kept position, or else on an empty board of this level."""
        self.editor = kept.read() or Editor(Draft.empty(level.width, level.height, level.mines))
        self.analyser = Analyser(self.editor, time, guard.withholds, drawn)
        self._guard = guard
        self._checking: asyncio.Task[None] | None = None
        self.is_editing = not self.editor.position.opened
        self.face = "1"
        # The position that came from a game, and the cell that was played in it.
        self._played: tuple[Draft, Cell] | None = None
        # It has turned to editing or to the answer.
        self.turned: Signal[[]] = Signal()
        # Another position has been brought in; with True, from a game of the player's own.
        self.arrived: Signal[[bool]] = Signal()
        # What was brought in is today's daily.
        self.refused: Signal[[]] = Signal()
        self.editor.changed.connect(lambda: kept.write(self.editor))

    @property
    def played(self) -> Cell | None:
        """The player's own click, for as long as the position is the one that it was made in."""
        if self._played and not self.editor.tried and self._played[0].is_same_as(self.editor.draft):
            return self._played[1]
        return None

    @property
    def can_play_out(self) -> bool:
        count = self.analyser.count
        return bool(count and count.odds and count.position.opened and not count.is_finished)

    def bring_in(
        self, position: Position, played: Cell | None = None, *, own: bool = False
    ) -> None:
        """Today's daily is not even shown until the player has solved it."""

        async def unless_it_spoils() -> None:
            if await self._guard.spoils(position):
                self.refused.emit()
            else:
                self.take(Draft.of(position), played, own=own)

        if may_be_daily(position):
            self._checking = spawn(unless_it_spoils())
        else:
            self.take(Draft.of(position), played, own=own)

    def close(self) -> None:
        self.analyser.stop()
        if self._checking:
            self._checking.cancel()

    def take(self, draft: Draft, played: Cell | None = None, *, own: bool = False) -> None:
        self._played = (draft, played) if played else None
        self.is_editing = not draft.position.opened
        self.editor.bring_in(draft)
        self.analyser.start()
        self.arrived.emit(own)

    def edit(self, is_editing: bool = True) -> None:
        self.is_editing = is_editing
        if is_editing:
            self.editor.replace(self.editor.draft)
        self.turned.emit()
        self.analyser.choose(None)

    def set_mines(self, mines: int) -> None:
        draft = self.editor.draft
        self.editor.replace(draft._replace(position=draft.position._replace(mines=mines)))

    def act(self, intent: Intent, cell: Cell, device: InputDevice, flag_mode: bool) -> None:
        """A tap paints and a hold or a right click flags, in the game's flag mode or out of it."""
        if not self.is_editing:
            self.analyser.choose(cell)
        elif intent == "mark" or (intent == "open" and flag_mode and device != "keyboard"):
            is_flagged = self.editor.position.face(*cell) == FLAG
            self.editor.paint(cell, COVERED if is_flagged else FLAG)
        else:
            self.editor.paint(cell, self.face)

    def press_with_control(self, key: str, *, shift: bool) -> bool:
        """Whether the key, in lower case, was one for undoing or redoing."""
        if key == "z" and not shift:
            (self.editor.go_back if self.editor.tried else self.editor.undo)()
        elif key in ("z", "y"):
            self.editor.redo()
        return key in ("z", "y")

    def press_on_answer(self, key: str) -> bool:
        """A digit goes on with that number, and Backspace goes back."""
        if key == "backspace":
            self.editor.go_back()
        elif key in NUMBERS:
            self.analyser.go_on(int(key))
        return key == "backspace" or key in NUMBERS

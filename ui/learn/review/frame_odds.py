"""The odds at whichever frame of a replay is on show."""

from engine.position import Position
from ui.kit.foreground_task import ForegroundTask
from ui.kit.signal import Signal
from ui.kit.translation import Message
from ui.learn.coach.heat_map import HeatMap, heat_map_in_slices


class FrameOdds:
    """While they are on, it has a `heat_map` of this very frame, or a `note` that says why not."""

    def __init__(self, counting: ForegroundTask, position: Position) -> None:
        self._counting = counting
        self._position = position
        self.are_on = False
        self.heat_map: HeatMap | None = None
        self.note: Message | None = None
        self.changed: Signal[[]] = Signal()

    def toggle(self) -> None:
        self.are_on = not self.are_on
        self._count()

    def follow(self, position: Position) -> None:
        """Flags change no odds, so a count goes on through them."""
        old, self._position = self._position, position
        if self.are_on and (old.opened, old.exploded) != (position.opened, position.exploded):
            self._count()

    def _count(self) -> None:
        self._counting.cancel()
        position = self._position
        if not self.are_on:
            self._show(None, None)
        elif position.status != "playing":
            self._show(None, Message("odds.game_over"))
        elif not position.opened:
            self._show(None, Message("odds.not_begun"))
        else:
            self._counting.start(heat_map_in_slices(position), self._counted)
            if self._counting.busy:
                self._show(None, Message("hint.working"))

    def _counted(self, heat_map: HeatMap | None) -> None:
        self._show(heat_map, None if heat_map else Message("hint.odds_unknown"))

    def _show(self, heat_map: HeatMap | None, note: Message | None) -> None:
        self.heat_map, self.note = heat_map, note
        self.changed.emit()

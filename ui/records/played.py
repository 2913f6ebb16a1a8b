"""A finished game in full, wherever it came from: what is watched, measured, exported or raced."""

from typing import NamedTuple

from ui.game.ghost import Ghost, ghost_of
from ui.game.log import Log
from ui.game.play import Play
from ui.game.reuse import challenge
from ui.game.setup import Setup
from ui.game.trace import Trace
from ui.records.record import Record


class Played(NamedTuple):
    record: Record
    log: Log
    trace: Trace = Trace()

    @classmethod
    def of(cls, play: Play, record: Record) -> "Played":
        return cls(record, play.log, Trace.of_stretches(play.stretches, play.moves[-1].t))

    @property
    def is_own(self) -> bool:
        """Whether it was played here, rather than by someone in a file or on a leaderboard."""
        return self.record.name is None and not self.record.kind.from_file

    def ghost(self, name: str) -> Ghost:
        return ghost_of(self.log, self.record.time_ms, name, eased=self.record.eased)

    def board_again(self) -> Setup:
        """Raises SpecError for a board too large to play."""
        if self.record.day:
            # Imported here so that only a daily game pays for the solver.
            from ui.game.daily import daily_setup

            return daily_setup(self.record.day)
        return challenge(self.log, self.record.level)

"""A finished game in full, wherever it came from: what is watched, measured, exported or raced."""

import json
from typing import NamedTuple

from engine import RULES_VERSION
from ui.game.boards.setup import Setup
from ui.game.log import Log
from ui.game.same_board import challenge
from ui.game.trace import Trace
from ui.records.record import Record


class FinishedGame(NamedTuple):
    record: Record
    log: Log
    trace: Trace = Trace()
    # Whom it was played against, as `ui.together.rivals` writes and checks that.
    packed_rival: object = None

    @classmethod
    def from_log(cls, record: Record, text: str) -> "FinishedGame":
        """From a stored log. Raises one of UNREADABLE if its board or moves are damaged."""
        return cls(record, Log.from_json(text), Trace.from_log(text), json.loads(text).get("rival"))

    def log_json(self, rules: int = RULES_VERSION) -> str:
        """What `from_log` reads."""
        rival = {"rival": self.packed_rival} if self.packed_rival else {}
        return self.log.to_json(rules, self.trace.log_fields() | rival)

    @property
    def is_own(self) -> bool:
        """Whether it was played here, rather than by someone in a file or on a leaderboard."""
        return self.record.name is None and not self.record.kind.from_file

    @property
    def can_be_raced(self) -> bool:
        return bool(self.log.moves) and not self.record.is_practice

    def board_again(self) -> Setup:
        """Raises SpecError for a board too large to play."""
        if self.record.day:
            # Imported here so that only a daily game pays for the solver.
            from ui.game.boards.daily import daily_setup

            return daily_setup(self.record.day)
        return challenge(self.log, self.record.level)

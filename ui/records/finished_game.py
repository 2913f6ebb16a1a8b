"""A finished game in full, wherever it came from: what is watched, measured, exported or raced."""

import json
from typing import NamedTuple

from engine import RULES_VERSION
from ui.game.boards.setup import Setup
from ui.game.log import Log
from ui.game.play import Play
from ui.game.same_board import challenge
from ui.game.trace import Trace
from ui.records.record import Record
from ui.storage.database import UNREADABLE
from ui.together.ghost import Ghost, ghost_of
from ui.together.race_links import ghost_fields, ghost_from, rival_of


class Played(NamedTuple):
    record: Record
    log: Log
    trace: Trace = Trace()
    # The ghost that it was played against.
    rival: Ghost | None = None

    @classmethod
    def of(cls, play: Play, record: Record) -> "Played":
        trace = Trace.of_stretches(play.stretches, play.moves[-1].t)
        return cls(record, play.log, trace, rival_of(play.setup))

    @classmethod
    def from_log(cls, record: Record, text: str) -> "Played":
        """From a stored log. Raises one of UNREADABLE if its board or moves are damaged."""
        game = cls(record, Log.from_json(text), Trace.from_log(text))
        try:
            rival = ghost_from(json.loads(text)["rival"], record.width * record.height)
        except UNREADABLE:
            return game
        return game._replace(rival=rival)

    def log_json(self, rules: int = RULES_VERSION) -> str:
        """What `from_log` reads."""
        rival = {"rival": ghost_fields(self.rival)} if self.rival else {}
        return self.log.to_json(rules, self.trace.log_fields() | rival)

    @property
    def answers(self) -> Ghost | None:
        """The rival that sharing this game sends the result to. A daily game has none."""
        return self.rival if self.rival and not (self.rival.own or self.record.day) else None

    @property
    def is_own(self) -> bool:
        """Whether it was played here, rather than by someone in a file or on a leaderboard."""
        return self.record.name is None and not self.record.kind.from_file

    @property
    def can_be_raced(self) -> bool:
        return bool(self.log.moves) and not self.record.is_practice

    def ghost(self, name: str) -> Ghost:
        return ghost_of(self.log, self.record.time_ms, name, eased=self.record.eased)

    def board_again(self) -> Setup:
        """Raises SpecError for a board too large to play."""
        if self.record.day:
            # Imported here so that only a daily game pays for the solver.
            from ui.game.boards.daily import daily_setup

            return daily_setup(self.record.day)
        return challenge(self.log, self.record.level)

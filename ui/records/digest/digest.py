"""The statistics of one player's games up to some time, and what they were derived from."""

import json
import zlib
from typing import Any

from ui.game import keys
from ui.kit.storage import UNREADABLE, Facts, compact_json
from ui.records import record
from ui.records.journal import DIGESTED
from ui.records.statistics import Summary

# It sorts just before the marks, so that one read gives both as they were at one moment.
KEY = f"{keys.DIGEST}figures"


class Digest:
    """A new digest is empty: it covers no facts."""

    def __init__(self, player: str) -> None:
        self.player = player
        # The digest covers exactly the games and tries up to this time.
        self.until = -1
        # By kind, how many facts it has taken in.
        self.counts = dict.fromkeys(DIGESTED, 0)
        # By a record's id, the mode of the latest losses that the solver has yet to judge.
        self.unjudged: dict[str, str] = {}
        self.has_more_unjudged = False
        # The tries that finished games imply, where no stored one says as much.
        self.tries: Facts = {}
        # By key, the lowest and highest id in each handover, so that few of them need be read.
        self.handovers: dict[str, tuple[str, str]] = {}
        # Two inputs can change without a new fact, so they are stored to be checked later.
        # `outgrown` has the replacements whose game a save showed to have been played further.
        # `dates` has the dates that the device's time zone gave to some moments.
        self.outgrown: list[str] = []
        self.dates: list[tuple[int, str]] = []
        # By whose games they are, as History's filter names them, and then by mode. A summary
        # stays as JSON until it is needed.
        self._summaries: dict[str, dict[str, Summary | str]] = {}

    @property
    def names(self) -> list[str]:
        return [name for name, modes in self._summaries.items() if modes]

    def modes(self, name: str) -> list[str]:
        return [*self._summaries.get(name, ())]

    def summary(self, name: str, mode: str) -> Summary:
        """An empty one if there are no such games."""
        return self.summary_to_extend(name, mode) if mode in self.modes(name) else Summary()

    def summary_to_extend(self, name: str, mode: str) -> Summary:
        modes = self._summaries.setdefault(name, {})
        held = modes.get(mode)
        if not isinstance(held, Summary):
            held = modes[mode] = Summary.from_fields(json.loads(held)) if held else Summary()
        return held

    def to_text(self) -> str:
        summaries = {
            name: {mode: _as_json(summary) for mode, summary in modes.items()}
            for name, modes in self._summaries.items()
        }
        text = compact_json(vars(self) | {"_summaries": summaries})
        return f"{_check_of(text)} {text}"

    @classmethod
    def from_text(cls, stored: str) -> "Digest | None":
        """None if it is damaged, or was made for other versions of the facts."""
        try:
            check, _, text = stored.partition(" ")
            if check != _check_of(text):
                return None
            fields: dict[str, Any] = json.loads(text)
            digest = cls(fields["player"])
        except UNREADABLE:
            return None
        vars(digest).update(fields)
        return digest


def _as_json(summary: Summary | str) -> str:
    return summary if isinstance(summary, str) else compact_json(summary.to_fields())


def _check_of(text: str) -> str:
    return f"{record.VERSION}.{keys.JUDGE_VERSION}.{zlib.crc32(text.encode()):08x}"

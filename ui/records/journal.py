"""Marks on new facts, so that neither sync nor the digest need look through all the facts.

A mark is stored in the same write as its fact. Whose the fact is gets decided when it is used.
"""

from collections.abc import Iterable, Mapping

from ui.game import keys
from ui.kit.signal import Signal
from ui.kit.storage import Facts

# The kinds of fact that are synced. A record is sent with its log and its judgement.
TRAVELLING = (
    keys.TRIES,
    keys.HELPED,
    keys.DELETIONS,
    keys.REPLACEMENTS,
    keys.ATTEMPTS,
    keys.RECORDS,
)

# The two queues of marks: facts stored since the last comparison, and those that it found missing.
FRESH = "sync/fresh/"
BACKLOG = "sync/backlog/"
# A mark here means that so much has changed that sync must compare everything with the server.
UPHEAVALS = "sync/upheaval/"

_MOST_MARKS_IN_A_WRITE = 20
# These kinds start a sync. The others are written during play, and wait for the next one.
_URGENT = (keys.RECORDS, keys.ATTEMPTS, keys.DELETIONS, keys.HANDOVERS)

# The kinds of fact that statistics are derived from, apart from saves.
DIGESTED = (
    *(keys.RECORDS, keys.REPLACEMENTS, keys.judgement_key("")),
    *(keys.DELETIONS, keys.TRIES, keys.HELPED, keys.HANDOVERS),
)
# The queue of marks on the facts that the digest has not taken in.
RECENT = f"{keys.DIGEST}recent/"
# A mark with this in place of a fact's key means that the digest must be rebuilt.
EVERYTHING = "*"
_MOST_RECENT_IN_A_WRITE = 60


def marks(queue: str, marked: Iterable[str]) -> Facts:
    # Keys are dropped by prefix, so a mark ends in a character that keeps it from being a prefix of
    # another.
    return {f"{queue}{key}|": key for key in marked}


def recent_marks(put: Mapping[str, str]) -> Facts:
    changed = [key for key in put if key.startswith(DIGESTED)]
    return marks(RECENT, changed if len(changed) <= _MOST_RECENT_IN_A_WRITE else [EVERYTHING])


class Journal:
    """Makes the marks for sync."""

    def __init__(self) -> None:
        # Something is being stored that should reach the server soon.
        self.grew: Signal[[]] = Signal()

    def marks_for(self, put: Mapping[str, str]) -> Facts:
        changed = [key for key in put if key.startswith((*TRAVELLING, keys.HANDOVERS))]
        if any(key.startswith(_URGENT) for key in changed):
            self.grew.emit()
        handovers = [key for key in changed if key.startswith(keys.HANDOVERS)]
        if handovers or len(changed) > _MOST_MARKS_IN_A_WRITE:
            return marks(UPHEAVALS, (handovers or changed)[:1])
        return marks(FRESH, changed)

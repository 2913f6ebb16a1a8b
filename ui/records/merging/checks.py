"""What a fact must be like before it is let into a store. docs/storage.md lists the limits."""

import re

from ui.game.log import Log
from ui.game.saves.replacements import Replacement
from ui.game.saves.save_format import Save, group_parts
from ui.kit.device import TimeSource
from ui.kit.outside_json import check_json
from ui.records.attempt import Attempt
from ui.records.record import Record
from ui.records.unsent_results import read_unsent
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts

_KEY = re.compile("|".join(kind.prefix + kind.shape for kind in keys.KINDS if kind.shape), re.ASCII)
_WORD = re.compile(r"[\w-]{0,64}", re.ASCII)
_MOST_SHORT_CHARACTERS = 4000


def is_sound(bundle: Facts, time: TimeSource, *, in_depth: bool = False) -> bool:
    """Whether some facts belong together, and can be used without harm.

    A log's moves are checked only `in_depth`, as they are checked again whenever they are read.
    """
    try:
        for key, value in bundle.items():
            _check_fact(key, value)
            if in_depth and key.startswith(keys.LOGS):
                Log.from_json(value)
        _check_company(bundle, time)
    except UNREADABLE:
        return False
    return True


def _check_fact(key: str, value: str) -> None:
    if key.startswith(keys.ASIDE):
        return
    if not _KEY.fullmatch(key):
        raise ValueError("a key of no known kind")
    check_json(value)
    if key.startswith((keys.SAVES, keys.LOGS)):
        return
    if key.startswith(keys.UNSENT):
        is_right = read_unsent(value) is not None
    elif len(value) > _MOST_SHORT_CHARACTERS:
        is_right = False
    elif key.startswith(keys.RECORDS):
        is_right = Record.from_json(value).key == key
    elif key.startswith(keys.ATTEMPTS):
        is_right = Attempt.from_json(value).key == key
    elif key.startswith(keys.REPLACEMENTS) and not key.endswith(keys.UNDONE):
        is_right = Replacement.from_json(value).mode == key.split("/")[1]
    else:
        is_right = bool(_WORD.fullmatch(value))
    if not is_right:
        raise ValueError("a value that does not fit its key")


def _check_company(bundle: Facts, time: TimeSource) -> None:
    """A bundle is a save, a record with what lies beside it, or any one other fact."""
    first, *rest = sorted(bundle)
    if first.startswith(keys.SAVES):
        [((slot, game_id), parts)] = group_parts(bundle).items()
        Save(slot, game_id, parts).restore(time)
        is_right = len(parts) == len(bundle)
    elif first.startswith(keys.RECORDS):
        is_right = {*rest} <= {*keys.beside(first)}
    else:
        is_loose = not rest and first.startswith(keys.LOOSE)
        is_right = is_loose or all(key.startswith(keys.ASIDE) for key in bundle)
    if not is_right:
        raise ValueError("facts that do not belong together")

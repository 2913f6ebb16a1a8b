"""`Log.to_json` and `Log.from_json` in slices, as `json` takes a whole text in one call."""

import json
from collections.abc import Mapping

from engine.slices import Slices, batches
from ui.game.log import Log, moves_from
from ui.kit.storage import compact_json

_MOVES = '"moves":['
_CHARACTERS_IN_A_SLICE = 10_000


def writing_log(log: Log, rules: int, beside: Mapping[str, object] = {}) -> Slices[str]:
    pieces, written = [], 0
    for batch in batches(log.moves):
        pieces.append(compact_json(batch)[1:-1])
        written += len(batch)
        yield written / len(log.moves)
    before, _, after = Log(log.board, []).to_json(rules, beside).partition(_MOVES)
    return "".join((before, _MOVES, ",".join(pieces), after))


def reading_log(text: str) -> Slices[tuple[Log, str]]:
    """The log, and a shorter text that still holds all that is stored beside its moves.

    Raises one of `UNREADABLE` unless every move can be made.
    """
    start = text.find(_MOVES + "[")
    end = text.find("]]", start) + 1
    if start < 0 or end - start < _CHARACTERS_IN_A_SLICE:
        return Log.from_json(text), text
    start += len(_MOVES)
    rest = text[:start] + text[end:]
    log = Log.from_json(rest)
    while start < end:
        cut = text.find("],[", start + _CHARACTERS_IN_A_SLICE, end) + 1 or end
        log.moves.extend(moves_from(json.loads(f"[{text[start:cut]}]"), log.board))
        start = cut + 1
        yield cut / end
    return log, rest

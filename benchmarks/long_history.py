"""A backup of many Expert games, in version 1 of the format."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from engine import LEVELS, Move, generate
from tests.e2e.player import SEED
from ui.game.log import Log
from ui.records.record import record_of

_MOVES_IN_A_GAME = 280
# Far more than gzip's window holds, so the file compresses as a real history does.
_DIFFERENT_LOGS = 100


def _first_version_facts(count: int) -> Iterator[tuple[str, str]]:
    chance, logs = Random(1), []
    for _ in range(_DIFFERENT_LOGS):
        board = generate(LEVELS["expert"], chance.randbytes(32), 4, 4)
        cells = chance.sample(board.grid.cells(board.safe), _MOVES_IN_A_GAME)
        times = sorted(chance.randrange(200_000) for _ in cells)
        logs.append(Log(board, [Move(t, "open", *c) for t, c in zip(times, cells, strict=True)]))
    facts = {"mode": "expert", "source": "random", "seed": SEED.hex(), "version": 1}
    model, texts = record_of("", logs[0], ended=0, **facts), [log.to_json() for log in logs]
    for index in range(count):
        record = model._replace(id=f"{index:019}", ended=1_700_000_000_000 + index * 600_000)
        yield (
            record.key,
            json.dumps(json.loads(record.to_json()) | {"player": ""}, separators=(",", ":")),
        )
    for index in range(count):
        yield f"log/{index:019}", texts[index % _DIFFERENT_LOGS]


def write_first_version(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('{"format":"minesweeper-backup","version":1,"settings":{},"results":[]')
        before = ',"records":{'
        for key, value in _first_version_facts(count):
            file.write(f"{before}{json.dumps(key)}:{json.dumps(value)}")
            before = ","
        file.write("}}")

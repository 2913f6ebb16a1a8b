"""The facts of a long history: several levels, daily boards, and games that were given up."""

import json
from datetime import UTC, datetime
from itertools import islice
from random import Random

from engine import LEVELS, Move, generate
from tests.e2e.player import SEED, Player
from ui.game.log import Log
from ui.game.saves.replacements import Replacement
from ui.records.record import record_of
from ui.records.statistics.figures import CAUSES
from ui.storage import keys
from ui.storage.database import Facts

_START, _YEARS_MS = 1_600_000_000_000, 150_000_000_000
_DAILY_EVERY, _ABANDONED_EVERY = 50, 5
_FACTS_IN_A_WRITE = 10_000

_PUT = """async put => {
    const opening = indexedDB.open("minesweeper");
    await new Promise((resolve) => opening.onsuccess = resolve);
    const writing = opening.result.transaction("records", "readwrite");
    for (const [key, value] of JSON.parse(put)) writing.objectStore("records").put(value, key);
    await new Promise((resolve) => writing.oncomplete = resolve);
    opening.result.close();
}"""


def played_history(count: int, levels: tuple[str, ...] = tuple(LEVELS)) -> Facts:
    chance, log = Random(1), Log(generate(LEVELS["expert"], SEED, 4, 4), [Move(0, "open", 4, 4)])
    model = record_of("", log, mode="expert", source="random", ended=0)
    facts: Facts = {}
    for index in range(count):
        ended, mode = _START + index * _YEARS_MS // count, chance.choice(levels)
        record = model._replace(
            id=_game_id(ended, chance),
            mode=mode,
            ended=ended,
            outcome="lost" if index % 3 else "won",
            time_ms=chance.randrange(40_000, 300_000),
            bbbv_solved=model.bbbv // (2 if index % 3 else 1),
            seed=chance.randbytes(32).hex(),
            left=chance.randrange(50, 300),
            right=chance.randrange(100),
            double=chance.randrange(100),
            wasted=chance.randrange(50),
            board_hash=chance.randbytes(6).hex(),
        )
        if index % _DAILY_EVERY == 0:
            day = datetime.fromtimestamp(ended / 1000, UTC).date().isoformat()
            record = record._replace(mode="daily", source="daily", day=day, ended_on=day)
            facts[keys.try_key(record.board_hash, record.id)] = ""
        record = record.named_by_content()
        facts[record.key] = record.to_json()
        if not record.won:
            facts[keys.judgement_key(record.id)] = chance.choice(CAUSES[:-1])
        if index % _ABANDONED_EVERY == 0:
            given_up = Replacement(ended + 1, {"tab": 9}, mode, True, True, True)
            facts[keys.replacement_folder(mode, _game_id(ended, chance)) + "mark"] = (
                given_up.to_json()
            )
    return facts


def as_the_guest_s(facts: Facts) -> Facts:
    return {f"user/guest/{key}": text for key, text in facts.items()}


def as_in_record_version_3(facts: Facts) -> Facts:
    """With a log for each game, as those must be moved too."""
    log = Log(generate(LEVELS["expert"], SEED, 4, 4), [Move(0, "open", 4, 4)] * 100).to_json()
    old = {keys.beside(key)[0]: log for key in facts if key.startswith(keys.RECORDS)}
    for key, text in facts.items():
        named = text.replace('"mode":', '"player":"","mode":')
        old[key] = named.replace('"version":4', '"version":3')
    return old


def put_in(player: Player, facts: Facts) -> None:
    """Straight into IndexedDB."""
    pairs = iter(facts.items())
    while some := list(islice(pairs, _FACTS_IN_A_WRITE)):
        player.page.evaluate(_PUT, json.dumps(some))


def _game_id(began: int, chance: Random) -> str:
    return f"{began:011x}{chance.randbytes(4).hex()}"

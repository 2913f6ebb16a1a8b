"""The facts that a digest has not taken in, with all that the ledger needs to count them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ui.game import keys
from ui.game.replacements import Replacement
from ui.game.save_format import Save, group_parts
from ui.kit.steps import Steps, in_parts
from ui.kit.storage import UNREADABLE, Facts, under
from ui.kit.store import Store
from ui.records import ledger
from ui.records.digest.digest import Digest
from ui.records.journal import DIGESTED
from ui.records.owners import Owners
from ui.records.reader import Reader
from ui.records.shelf import Records, parsed

_GAMES = (keys.RECORDS, keys.REPLACEMENTS)

# By game, the first and last time that it was finished or replaced. A try has a span too, under its
# own key.
Spans = dict[str, tuple[int, int]]


class Batch(NamedTuple):
    keys: list[str]
    records: Records
    # Every fact about the batch's games, including those that are not in `keys`.
    facts: Facts
    owners: Owners
    spans: Spans
    # The keys of the stored logs. With None, every game is taken to have one.
    logs: set[str] | None = None


def subject_of(key: str) -> str:
    """The name of the span that a fact goes with."""
    return key if key.startswith(keys.TRIES) else keys.game_of(key)


async def read_everything(store: Store, reader: Reader) -> Batch:
    records = await reader.shelf.records(keys.RECORDS)
    facts = await store.read_long(*(p for p in DIGESTED if p not in (keys.RECORDS, keys.HANDOVERS)))
    # Read afresh, so that the handovers that are counted are the ones that are applied.
    reader.note_change(keys.HANDOVERS)
    handovers, owners = await reader.handovers(), await reader.owners()
    facts |= handovers
    all_keys = [*records, *facts]
    spans = await reader.run(_spans(all_keys, records, facts))
    facts |= await store.read_long(keys.SAVES)
    # A loss without its log cannot be judged.
    logs = set(await store.keys(keys.LOGS))
    return Batch(all_keys, records, facts, owners, spans, logs)


async def read_recent(
    store: Store, reader: Reader, digest: Digest, marked: list[str]
) -> Batch | None:
    """Read the marked facts, without saves. None if they change a game already in the digest."""
    games = {keys.game_of(key): key.split("/")[1] for key in marked if key.startswith(_GAMES)}
    if not all(_is_harmless(key, games, digest) for key in marked):
        return None
    old_losses = (key for key in marked if key.rpartition("/")[2] in digest.unjudged)
    facts = await store.read_each((*_prefixes_of(games), *old_losses))
    # A game's id may be the start of another's.
    facts = {
        key: text for key, text in facts.items() if key in marked or keys.game_of(key) in games
    }
    if not {key for key in facts if key.startswith(_GAMES)} <= {*marked}:
        return None
    records = {key: parsed(text) for key, text in under(facts, keys.RECORDS).items()}
    spans = await reader.run(_spans(marked, records, facts))
    if any(first <= digest.until for first, _ in spans.values()):
        return None

    boards = {record.board_hash for record in records.values() if record}
    boards |= {game.daily_board for game in _replacements(facts) if game.daily_board}
    folders = tuple(f"{keys.TRIES}{board}/" for board in boards)
    tries = await store.read_each((*folders, *(keys.HELPED + board for board in boards)))
    tries |= {key: player for key, player in digest.tries.items() if key.startswith(folders)}
    ids = {*games, *map(keys.game_of, under(tries, keys.TRIES))}
    handovers = await store.read_each(
        key for key, (low, high) in digest.handovers.items() if any(low <= i <= high for i in ids)
    )
    return Batch(marked, records, facts | tries, Owners(handovers), spans)


async def read_saves(store: Store) -> Facts:
    """Every save, with the replacements of its game."""
    saves, folders = await store.read_long(keys.SAVES), []
    for (slot, game_id), parts in group_parts(saves).items():
        try:
            mode = Save(slot, game_id, parts).setup.mode
        except UNREADABLE:
            mode = slot
        folders.append(keys.replacement_folder(mode, game_id))
    return saves | await store.read_each(folders)


def _is_harmless(key: str, games: Mapping[str, str], digest: Digest) -> bool:
    """Whether a fact is only about recent games, or only gives the cause of an old loss."""
    if key.startswith(keys.JUDGEMENTS):
        return keys.game_of(key) in games or key.rpartition("/")[2] in digest.unjudged
    if key.startswith(keys.DELETIONS):
        return keys.game_of(key) in games
    return key.startswith((*_GAMES, keys.TRIES))


def _prefixes_of(games: Mapping[str, str]) -> Iterable[str]:
    for game_id, mode in games.items():
        yield keys.record_key(mode, game_id)
        yield keys.replacement_folder(mode, game_id)
        yield keys.judgement_key(game_id)
        yield keys.deletion_folder(game_id)


def _replacements(facts: Facts) -> Iterable[Replacement]:
    for text in under(facts, keys.REPLACEMENTS).values():
        with suppress(*UNREADABLE):
            yield Replacement.from_json(text)


def _spans(some_keys: list[str], records: Records, facts: Facts) -> Steps[Spans]:
    spans: Spans = {}
    for part in in_parts(some_keys):
        for key in part:
            if (at := _time_of(key, records, facts)) is not None:
                subject = subject_of(key)
                first, last = spans.get(subject, (at, at))
                spans[subject] = min(first, at), max(last, at)
        yield
    return spans


def _time_of(key: str, records: Records, facts: Facts) -> int | None:
    if record := records.get(key):
        return record.ended
    try:
        if key.startswith(keys.REPLACEMENTS):
            return Replacement.from_json(facts[key]).at
        return ledger.read_try(key)[2] if key.startswith(keys.TRIES) else None
    except UNREADABLE:
        return None

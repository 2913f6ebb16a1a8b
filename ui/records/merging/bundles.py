"""A store's facts in bundles: a save, a record with its log and judgement, or any other fact."""

from collections.abc import AsyncIterator, Iterable

from ui.game.saves.save_format import HEADER, group_parts
from ui.storage import keys
from ui.storage.database import Facts
from ui.storage.store import Store

_IN_A_PAGE = 200


async def all_bundles(store: Store) -> AsyncIterator[list[Facts]]:
    """A page at a time. Raises StorageError."""
    # Saves go before finished games, so that one which ends meanwhile is in one or the other.
    saves = save_bundles(await store.read(keys.SAVES))
    yield [save for save in saves if any(key.endswith(f"/{HEADER}") for key in save)]
    for kind in (*keys.LOOSE, keys.RECORDS):
        async for page in store.pages(kind, _IN_A_PAGE):
            yield await bundles_of(store, page)


async def bundles_of(store: Store, facts: Facts) -> list[Facts]:
    """One for each of these facts, with that fact first. Raises StorageError."""
    beside = {key: keys.beside(key) for key in facts if key.startswith(keys.RECORDS)}
    stored = facts | await store.read_each(key for pair in beside.values() for key in pair)
    return [_picked(stored, (key, *beside.get(key, ()))) for key in facts]


def save_bundles(facts: Facts) -> list[Facts]:
    return [
        {keys.save_folder(*save) + part: str(text) for part, text in parts.items()}
        for save, parts in group_parts(facts).items()
    ]


def _picked(facts: Facts, wanted: Iterable[str]) -> Facts:
    return {key: str(facts[key]) for key in wanted if key in facts}

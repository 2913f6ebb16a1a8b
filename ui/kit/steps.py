"""Work on long lists in short steps, for `in_slices` to run."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from engine.slices import batches

T = TypeVar("T")
U = TypeVar("U")

# A generator that yields wherever it may be interrupted, and returns its result.
Steps = Generator[None, None, T]

_ITEMS_IN_A_STEP = 250
# Python's sort merges runs that are already in order, so each pass leaves little for the next.
_SORTED_RUNS = (2000, 12_000)


def in_parts(items: Iterable[T], size: int = _ITEMS_IN_A_STEP) -> Iterator[list[T]]:
    return batches(items, size)


def mapped(change: Callable[[T], U], items: Iterable[T]) -> Steps[list[U]]:
    results: list[U] = []
    for part in in_parts(items):
        results += map(change, part)
        yield
    return results


def filtered(is_wanted: Callable[[T], object], items: Iterable[T]) -> Steps[list[T]]:
    wanted: list[T] = []
    for part in in_parts(items):
        wanted += filter(is_wanted, part)
        yield
    return wanted


def ordered(items: list[T], key: Callable[[T], Any], *, reverse: bool = False) -> Steps[list[T]]:
    """As `sorted`."""
    sort_keys = yield from mapped(key, items)
    places = list(range(len(items)))
    for size in (*(size for size in _SORTED_RUNS if size < len(items)), len(items) or 1):
        for start in range(0, len(items), size):
            run = slice(start, start + size)
            places[run] = sorted(places[run], key=sort_keys.__getitem__, reverse=reverse)
            yield
    return [*map(items.__getitem__, places)]

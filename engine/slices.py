"""Long work as a generator, so that a page can take input between its slices."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
# Work that yields its progress, from 0 to 1, between slices.
Slices = Generator[float, None, T]

# So many moves, mouse events or samples take a few milliseconds to go through.
ITEMS_IN_A_SLICE = 500


def finish(work: Slices[T]) -> T:
    """Do all the slices at once."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result


def as_part(start: float, end: float, work: Slices[T]) -> Slices[T]:
    """Run `work` as part of a longer task, with its progress scaled from `start` to `end`."""
    while True:
        try:
            progress = next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
        yield start + (end - start) * progress


def held_at(progress: float, work: Slices[T]) -> Slices[T]:
    """Run `work` as a small part of a longer task, yielding the same progress throughout."""
    return as_part(progress, progress, work)


def batches(items: Iterable[T], size: int = ITEMS_IN_A_SLICE) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def gathered(items: Iterable[T], expected: int = 0) -> Slices[list[T]]:
    """The list of items that each take a little work, of which about `expected` will come."""
    found: list[T] = []
    for batch in batches(items):
        found += batch
        if len(batch) == ITEMS_IN_A_SLICE:
            yield len(found) / max(expected, len(found))
    return found

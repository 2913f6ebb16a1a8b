"""Long work as a generator, so that a page can take input between its slices."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
# Work that yields its progress, from 0 to 1, between slices.
Slices = Generator[float, None, T]


def finish(work: Slices[T]) -> T:
    """Do all the slices at once."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result


def held_at(progress: float, work: Slices[T]) -> Slices[T]:
    """Run `work` as a small part of a longer task, yielding the same progress throughout."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
        yield progress


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch

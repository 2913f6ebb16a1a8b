"""Undoing the shuffle that Minesweeper Clone gives to the bits of each state of the mouse."""

from collections.abc import Iterator
from math import cos, sin, sqrt
from operator import getitem


def unshuffled(data: bytes, size: int, key: int) -> Iterator[int]:
    """Each run of `size` bytes as a number, with its bits back in order."""
    digits = _digits(key)[: 8 * size]
    # Each stored bit has a digit, and belongs where sorting by the digits puts it.
    order = sorted(range(len(digits)), key=digits.__getitem__)
    tables = [[0] for _ in range(size)]
    for position in range(len(digits)):
        table, bit = tables[position // 8], 1 << order.index(position)
        table += [value | bit for value in table]
    for start in range(0, len(data), size):
        yield sum(map(getitem, tables, data[start : start + size]))


def _digits(key: int) -> str:
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    numbers = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    return "".join(f"{round(abs(number) * 1e8):08}"[:8] for number in numbers)

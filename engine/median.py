"""The page has no `statistics` module."""

from collections.abc import Iterable


def median(values: Iterable[int]) -> int:
    """Of at least one value.

    >>> median([9, 1]), median([9, 1, 2])
    (5, 2)
    """
    ordered = sorted(values)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) // 2

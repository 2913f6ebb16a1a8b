"""Perfect play by trying every cell in every position, with no shortcut."""

from functools import cache

from tests.engine.solver import support


class PerfectPlay:
    def __init__(self, view, mines):
        self.fitting = frozenset(map(frozenset, support.arrangements(view, mines)))
        self._around = {cell: support.covered_around(view, cell) for cell in support.covered(view)}
        self._wins = cache(self._most_wins)

    def wins(self):
        """In how many of the arrangements the best play wins."""
        return self._wins(self.fitting, frozenset(self._around))

    def wins_after(self, *cells):
        return self._after(self.fitting, frozenset(self._around), cells)

    def _most_wins(self, fitting, covered):
        if len(fitting) == 1:
            return 1
        return max(self._after(fitting, covered, [cell]) for cell in covered)

    def _after(self, fitting, covered, cells):
        by_numbers = {}
        for mines in fitting:
            if mines.isdisjoint(cells):
                numbers = tuple(len(mines & self._around[cell]) for cell in cells)
                by_numbers.setdefault(numbers, set()).add(mines)
        left = covered.difference(cells)
        return sum(self._wins(frozenset(alike), left) for alike in by_numbers.values())

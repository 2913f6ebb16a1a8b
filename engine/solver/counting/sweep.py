"""Counting the arrangements of one component without listing them.

Groups are filled in order. A state packs, four bits each, how many mines the half-done constraints
still need; arrangements that reach the same state have the same futures and are counted together.
Counts are kept by number of mines as polynomials, packed into one integer each, so that Python's
big integers do the inner loops.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from operator import mul

from ...grid import Mask, indices
from ...slices import Slices
from ..budget import Budget, product_steps
from .components import Component

_SLOT_BITS = 4
_SLOT = (1 << _SLOT_BITS) - 1
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]

# The state before a group, the number of mines put in the group, and the state after it.
Choice = tuple[int, int, int]
# A choice that can be completed, with its ways and the mines it adds to the fewest possible.
Edge = tuple[int, int, int, int, int]


class Sweep:
    """A component's arrangements: `count` of them, holding `fewest` mines or more."""

    def __init__(
        self, component: Component, layers: list[list[Edge]], count: int, fewest: int
    ) -> None:
        self.component = component
        self.groups = component.groups
        self.cells = component.cells
        self._layers = layers
        self.count, self.fewest = count, fewest
        # Room for the count times a group's size, which bounds every coefficient below.
        self._width = self.count.bit_length() + 3
        self._futures: list[dict[int, int]] = []
        # How many arrangements hold `fewest` mines, one more and so on, once they are counted.
        self.by_mines: list[int] = []
        self._held: list[list[int]] = []

    @classmethod
    def of(cls, component: Component, budget: Budget) -> Slices["Sweep"]:
        choices = yield from _choices(component, budget)
        return cls(component, *(yield from _keep_completable(component, choices, budget)))

    def certain(self) -> tuple[Mask, Mask]:
        """The cells that are safe, and that are mines, in every arrangement."""
        safe = mines = 0
        for group, edges in zip(self.groups, self._layers, strict=True):
            held = {edge[1] for edge in edges}
            if held == {0}:
                safe |= group.cells
            elif held == {group.size}:
                mines |= group.cells
        return safe, mines

    def count_by_mines(self, budget: Budget) -> Slices[None]:
        """Fill in `by_mines`, which all the methods below need."""
        width = self._width
        later = {0: 1}
        self._futures = []
        for edges in reversed(self._layers):
            self._futures.append(later)
            here: dict[int, int] = {}
            for state, _, following, ways, extra in edges:
                here[state] = here.get(state, 0) + (later[following] * ways << extra * width)
            budget.spend(len(edges) * product_steps(max(here.values()).bit_length(), 0))
            later = here
            if budget.ends_slice():
                yield budget.share_spent
        self._futures.reverse()
        self.by_mines = self._unpack(later[0])

    def mines_by_group(self, weights: list[int], budget: Budget) -> Slices[list[int]]:
        """Each group's mines summed over all arrangements, weighted like the list `by_mines`."""
        weighing = len(weights) * product_steps(self._width, max(weights).bit_length())
        budget.spend(len(self.groups) * weighing)
        self._held = self._held or (yield from self._count_held(budget))
        sums = (sum(map(mul, held, weights)) for held in self._held)
        return (yield from budget.gather(sums, len(self._held), weighing))

    def listed(self, spare: int) -> list[Mask]:
        """The mines of each arrangement with `fewest + spare` mines."""
        width = self._width
        one_count = (1 << width) - 1
        begun = [(0, spare, 0)]
        for group, edges, futures in zip(self.groups, self._layers, self._futures, strict=True):
            begun = [
                (following, left - extra, placed | chosen)
                for state, mines, following, _, extra in edges
                for chosen in subsets(group.cells, mines)
                for reached, left, placed in begun
                if reached == state
                and left >= extra
                and futures[following] >> (left - extra) * width & one_count
            ]
        return [placed for _, _, placed in begun]

    def example(self, spare: int) -> Mask:
        """The mines of one arrangement with `fewest + spare` mines."""
        one_count = (1 << self._width) - 1
        reached = placed = 0
        for group, edges, futures in zip(self.groups, self._layers, self._futures, strict=True):
            mines, reached, spare = next(
                (mines, following, spare - extra)
                for state, mines, following, _, extra in edges
                if state == reached
                and spare >= extra
                and futures[following] >> (spare - extra) * self._width & one_count
            )
            placed |= next(subsets(group.cells, mines))
        return placed

    def numbered(self, spare: int, number: int) -> Mask:
        """The mines of one of the `by_mines[spare]` arrangements, which are numbered from 0."""
        one_count = (1 << self._width) - 1
        reached = placed = 0
        for group, edges, futures in zip(self.groups, self._layers, self._futures, strict=True):
            for state, mines, following, ways, extra in edges:
                if state != reached or extra > spare:
                    continue
                onward = futures[following] >> (spare - extra) * self._width & one_count
                if number < ways * onward:
                    number, way = divmod(number, ways)
                    placed |= list(subsets(group.cells, mines))[way]
                    reached, spare = following, spare - extra
                    break
                number -= ways * onward
        return placed

    def _count_held(self, budget: Budget) -> Slices[list[list[int]]]:
        """For each group, its mines summed over the arrangements of each entry of `by_mines`."""
        width = self._width
        earlier, by_group = {0: 1}, []
        for edges, futures in zip(self._layers, self._futures, strict=True):
            reached: dict[int, int] = {}
            held = 0
            sizes = max(earlier.values()).bit_length(), max(futures.values()).bit_length()
            budget.spend(len(edges) * product_steps(*sizes))
            for state, mines, following, ways, extra in edges:
                past = earlier[state] * ways << extra * width
                reached[following] = reached.get(following, 0) + past
                if mines:
                    held += past * futures[following] * mines
            earlier = reached
            by_group.append(self._unpack(held))
            if budget.ends_slice():
                yield budget.share_spent
        return by_group

    def _unpack(self, packed: int) -> list[int]:
        width = self._width
        if 0 < packed.bit_length() <= width:
            return [packed]
        mask = (1 << width) - 1
        return [packed >> shift & mask for shift in range(0, packed.bit_length(), width)]


def subsets(cells: Mask, size: int) -> Iterator[Mask]:
    """Every choice of `size` of these cells."""
    return map(sum, combinations([1 << index for index in indices(cells)], size))


def _choices(component: Component, budget: Budget) -> Slices[list[list[Choice]]]:
    """For each group in turn, every number of mines that each reachable state allows in it."""
    shifts: dict[int, int] = {}
    room: dict[int, int] = {}
    spare_shifts: list[int] = []
    states, layers = {0}, []
    for _, size, touched in component.groups:
        begun = unit = 0
        limits = []
        for number in touched:
            if number not in shifts:
                _, cells, mines = component.constraints[number]
                shifts[number] = spare_shifts.pop() if spare_shifts else len(shifts) * _SLOT_BITS
                room[number] = cells.bit_count()
                begun += mines << shifts[number]
            room[number] -= size
            unit += 1 << shifts[number]
            limits.append((shifts[number], room[number]))
        spare_shifts += [shifts.pop(number) for number in touched if not room[number]]

        relevant = unit * _SLOT
        allowed: dict[int, range] = {}
        choices = []
        for state in states:
            needs = state + begun
            key = needs & relevant
            if (options := allowed.get(key)) is None:
                options = allowed[key] = _allowed(key, size, limits)
            for mines in options:
                choices.append((state, mines, needs - mines * unit))
        budget.spend(len(states) + len(choices) + len(touched))
        states = {choice[2] for choice in choices}
        layers.append(choices)
        if budget.ends_slice():
            yield budget.share_spent
    return layers


def _keep_completable(
    component: Component, layers: list[list[Choice]], budget: Budget
) -> Slices[tuple[list[list[Edge]], int, int]]:
    """Drop dead ends, working backwards. Returns the edges, the count and the fewest mines."""
    counts, fewest = {0: 1}, {0: 0}
    kept: list[list[Edge]] = []
    for group, choices in zip(reversed(component.groups), reversed(layers), strict=True):
        ways = _WAYS[group.size]
        live = [choice for choice in choices if choice[2] in counts]
        counts_here: dict[int, int] = {}
        fewest_here: dict[int, int] = {}
        for state, mines, following in live:
            total = mines + fewest[following]
            if state in counts_here:
                counts_here[state] += counts[following] * ways[mines]
                if total < fewest_here[state]:
                    fewest_here[state] = total
            else:
                counts_here[state] = counts[following] * ways[mines]
                fewest_here[state] = total
        kept.append(
            [
                (state, mines, to, ways[mines], mines + fewest[to] - fewest_here[state])
                for state, mines, to in live
            ]
        )
        counts, fewest = counts_here, fewest_here
        if budget.ends_slice(len(choices)):
            yield budget.share_spent
    kept.reverse()
    return kept, counts.get(0, 0), fewest.get(0, 0)


def _allowed(needs: int, size: int, limits: list[tuple[int, int]]) -> range:
    """No more than any constraint needs, and no fewer than its later cells can make up for."""
    low, high = 0, size
    for shift, room in limits:
        need = needs >> shift & _SLOT
        if need < high:
            high = need
        if need - room > low:
            low = need - room
    return range(low, high + 1)

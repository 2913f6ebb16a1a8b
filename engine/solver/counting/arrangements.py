"""Every way that the mines can lie, kept as independent parts so that it need not be listed."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from math import comb, prod
from operator import mul

from ...grid import CellIndex, Mask
from ...position import Position
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget, product_steps
from ..constraints import Constraint, ImpossibleError, simplified, unsatisfiable
from .components import components
from .sweep import Sweep, subsets

# A component whose number of mines can vary, and its arrangements counted by that number.
Part = tuple[Sweep, list[int]]


class Arrangements:
    """The cells `safe` and `mines` are settled, and no number touches the cells `elsewhere`.

    Each of the `sweeps` holds its fewest mines or more, which leaves `spare` to share out.
    `weights[k]` is in proportion to the ways to fill `elsewhere` when the sweeps take k of those,
    and `total` is in the same proportion to the number of arrangements.
    """

    def __init__(self, position: Position, safe: Mask, mines: Mask, sweeps: list[Sweep]) -> None:
        """Use `of`, which goes on to work out `weights` and `total`."""
        self.position = position
        self.safe, self.mines, self.sweeps = safe, mines, sweeps
        self.elsewhere = position.covered ^ safe ^ mines ^ sum(sweep.cells for sweep in sweeps)
        self.spare = position.mines - mines.bit_count() - sum(sweep.fewest for sweep in sweeps)
        self._parts = [(sweep, sweep.by_mines) for sweep in sweeps]
        self.fixed = [sweep for sweep, counts in self._parts if len(counts) == 1]
        self.flexible = [(sweep, counts) for sweep, counts in self._parts if len(counts) > 1]
        self.weights: list[int] = []
        self.total = 0

    @classmethod
    def of(cls, position: Position, budget: Budget) -> Slices["Arrangements"]:
        safe, mines, unmet = simplified(position)
        constraints = yield from budget.gather(
            unmet, position.frontier.bit_count(), STEPS_FOR_A_CELL
        )
        sweeps = []
        for component in (yield from components(constraints, budget)):
            sweeps.append((yield from Sweep.of(component, budget)))
            if not sweeps[-1].count:
                raise unsatisfiable(position.grid, component.members[0].source)
        found = yield from cls._combined(position, safe, mines, sweeps, budget)
        if not found.total:
            count = position.mines
            raise ImpossibleError(f"no arrangement fits this position with a mine count of {count}")
        return found

    @classmethod
    def _combined(
        cls, position: Position, safe: Mask, mines: Mask, sweeps: list[Sweep], budget: Budget
    ) -> Slices["Arrangements"]:
        for sweep in sweeps:
            if not sweep.by_mines:
                yield from sweep.count_by_mines(budget)
        found = cls(position, safe, mines, sweeps)
        room = found.elsewhere.bit_count()
        length = 1 + sum(len(counts) - 1 for _, counts in found.flexible)
        found.weights = yield from _ways_elsewhere(room, found.spare, length, budget)
        [found.total] = yield from weights_after(found.flexible, found.weights, budget)
        return found

    @cached_property
    def count(self) -> int:
        room = self.elsewhere.bit_count()
        most = min(self.spare, room)
        flexible = self.total * comb(room, most) // self.weights[self.spare - most]
        return flexible * prod(sweep.count for sweep in self.fixed)

    @property
    def constraints(self) -> list[Constraint]:
        """What the numbers say about the cells that are not settled."""
        return [member for sweep in self.sweeps for member in sweep.component.members]

    def given(
        self, budget: Budget, *, safe: Mask = 0, mines: Mask = 0
    ) -> Slices["Arrangements | None"]:
        """The arrangements in which these cells are safe and those are mines, if there are any."""
        return self._narrowed(self.position, [], safe, mines, budget)

    def showing(
        self, index: CellIndex, number: int, budget: Budget
    ) -> Slices["Arrangements | None"]:
        """The arrangements in which a covered cell shows this number, if there are any."""
        position = self.position.showing(index, number)
        clue = Constraint(index, position.grid.block(index) & position.covered, number)
        return self._narrowed(position, [clue], 1 << index, 0, budget)

    def is_pocket(self, sweep: Sweep) -> bool:
        """Whether a sweep in `fixed` is a pocket: no move elsewhere reveals anything about it."""
        playable = self.position.covered & ~self.mines
        cells = sweep.cells & ~sweep.certain()[1]
        return not self.position.grid.dilate(cells) & playable & ~sweep.cells

    def pocket(self, sweep: Sweep, budget: Budget) -> Slices["Arrangements"]:
        alone = self.position._replace(covered=sweep.cells, mines=sweep.fewest)
        return self._combined(alone, 0, 0, [sweep], budget)

    def listed(self) -> list[Mask]:
        """Each arrangement's unsettled mines. Check first that `count` is small."""
        by_spare = {self.spare: [0]}
        for (sweep, counts), later in zip(self._parts, self._taken_later(), strict=True):
            earlier, by_spare = by_spare, {}
            for left, begun in earlier.items():
                for spare in range(min(left + 1, len(counts))):
                    if later >> left - spare & 1:
                        joined = _joined(begun, sweep.listed(spare))
                        by_spare.setdefault(left - spare, []).extend(joined)
        return [
            arrangement
            for left, begun in by_spare.items()
            for arrangement in _joined(begun, subsets(self.elsewhere, left))
        ]

    def example(self) -> Mask:
        """All the mines in one of the arrangements."""
        placed, left = self.mines, self.spare
        for (sweep, counts), later in zip(self._parts, self._taken_later(), strict=True):
            possible = (n for n, count in enumerate(counts[: left + 1]) if count)
            spare = next(n for n in possible if later >> left - n & 1)
            placed |= sweep.example(spare)
            left -= spare
        return placed | next(subsets(self.elsewhere, left))

    def _taken_later(self) -> list[int]:
        """For each part, bit n is set if the later parts and `elsewhere` can take n spare mines."""
        takes = [(2 << self.elsewhere.bit_count()) - 1]
        for _, counts in reversed(self._parts):
            later = takes[-1]
            takes.append(0)
            for spare, count in enumerate(counts):
                takes[-1] |= later << spare if count else 0
        return takes[-2::-1]

    def _narrowed(
        self, position: Position, clues: list[Constraint], safe: Mask, mines: Mask, budget: Budget
    ) -> Slices["Arrangements | None"]:
        """Sweep again only the components that the new information touches."""
        if (safe | self.safe) & (mines | self.mines):
            return None
        news = safe | mines | sum(clue.cells for clue in clues)
        budget.spend(len(self.sweeps))
        sweeps = [sweep for sweep in self.sweeps if not sweep.cells & news]
        touched = [sweep.component for sweep in self.sweeps if sweep.cells & news]
        constraints = [member for component in touched for member in component.members] + clues
        reduced = yield from _reduced(constraints, safe | self.safe, mines | self.mines, budget)
        if not reduced:
            return None
        safe, mines, constraints = reduced
        for component in (yield from components(constraints, budget)):
            sweeps.append((yield from Sweep.of(component, budget)))
            if not sweeps[-1].count:
                return None
        narrowed = yield from self._combined(
            position, safe & position.covered, mines, sweeps, budget
        )
        return narrowed if narrowed.total else None


def weights_after(parts: list[Part], weights: list[int], budget: Budget) -> Slices[list[int]]:
    """The weights once these parts have taken their share.

    `weights[k]` counts the ways to finish when the parts still to come take k spare mines.
    """
    for _, counts in parts:
        size = len(counts)
        offsets = range(len(weights) - size + 1)
        each = product_steps(max(counts).bit_length(), max(weights).bit_length())
        budget.spend(size * len(offsets) * each)
        sums = _sums_of_products(counts, weights, offsets)
        weights = yield from budget.gather(sums, len(offsets), size * each)
    return weights


def _sums_of_products(counts: list[int], weights: list[int], offsets: range) -> Iterator[int]:
    size = len(counts)
    return (sum(map(mul, counts, weights[start : start + size])) for start in offsets)


def _ways_elsewhere(room: int, spare: int, length: int, budget: Budget) -> Slices[list[int]]:
    """Integers in proportion to comb(room, spare - k) for each k below `length`.

    The binomials themselves run to thousands of digits on a large board, nearly all in common.
    """
    bits = length * room.bit_length()
    each = product_steps(bits // 2, bits // 2)
    budget.spend(length * each)
    most, least = min(spare, room), max(spare - length + 1, 0)
    weights = [0] * length
    if least <= most:
        falling = accumulate(range(most, least, -1), mul, initial=1)
        rising = list(accumulate(range(room - least, room - most, -1), mul, initial=1))
        ways = yield from budget.gather(map(mul, falling, reversed(rising)), length, each)
        weights[spare - most : spare - least + 1] = ways
    return weights


def _reduced(
    constraints: list[Constraint], safe: Mask, mines: Mask, budget: Budget
) -> Slices[tuple[Mask, Mask, list[Constraint]] | None]:
    """Remove the settled cells and all that single numbers then settle, unless they conflict."""
    while True:
        settled = safe | mines
        remaining = []
        for source, around, number in constraints:
            cells, missing = around & ~(safe | mines), number - (around & mines).bit_count()
            if 0 < missing < cells.bit_count():
                remaining.append(Constraint(source, cells, missing))
            elif missing == 0:
                safe |= cells
            elif missing == cells.bit_count():
                mines |= cells
            else:
                return None
        if safe | mines == settled:
            return safe, mines, remaining
        constraints = remaining
        if budget.ends_slice(len(remaining) * STEPS_FOR_A_CELL):
            yield budget.share_spent


def _joined(these: list[Mask], those: Iterable[Mask]) -> list[Mask]:
    return [one | other for other in those for one in these]

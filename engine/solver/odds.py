"""Exact mine probabilities: every arrangement that fits the numbers and the total counts once."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from ..grid import indices
from .budget import DEFAULT_STEPS, Budget, product_steps
from .components import components
from .position import ImpossibleError, Position, unsatisfiable
from .sweep import Sweep

# A component whose number of mines can vary, and its arrangements counted by that number.
Part = tuple[Sweep, list[int]]


class Odds:
    """`risks` pairs masks with each of their cells' chance of a mine.

    The masks `safe` and `mines` come from the integers: a float can round to 0 or 1.
    """

    def __init__(self, position: Position, budget: Budget) -> None:
        self.risks: list[tuple[int, float]] = []
        self.safe = self.mines = 0
        self._position = position
        self._budget = budget
        safe, mines, constraints = position.simplified()
        self._record(safe, 0, 1)
        self._record(mines, 1, 1)

        elsewhere = position.covered ^ safe ^ mines
        spare = position.mines - mines.bit_count()
        flexible = []
        for component in components(constraints):
            sweep = Sweep(component, budget)
            if not sweep.count:
                raise unsatisfiable(position.grid, component.members[0].source)
            elsewhere ^= component.cells
            spare -= sweep.fewest
            counts = sweep.by_mines()
            if len(counts) == 1:
                self._record_sweep(sweep, [1], sweep.count)
            else:
                flexible.append((sweep, counts))
        self._share(spare, flexible, elsewhere)

    def risk(self, index: int) -> float:
        return next(risk for cells, risk in self.risks if cells >> index & 1)

    def safest(self) -> tuple[int, float] | None:
        """The index and risk of the best cell to open, unless only mines are left.

        Of equal risks it takes the cell with the fewest unknown neighbours, whose number is the
        likeliest to settle something.
        """
        candidates = [(cells, risk) for cells, risk in self.risks if not cells & self.mines]
        if not candidates:
            return None
        lowest = min(risk for _, risk in candidates)
        tied = self.safe or sum(cells for cells, risk in candidates if risk == lowest)
        block, unknown = self._position.grid.block, self._position.covered & ~self.mines
        return min(indices(tied), key=lambda index: (block(index) & unknown).bit_count()), lowest

    def _share(self, spare: int, parts: list[Part], elsewhere: int) -> None:
        """Share the mines beyond each part's fewest among the parts and the cells `elsewhere`."""
        room = elsewhere.bit_count()
        length = 1 + sum(len(counts) - 1 for _, counts in parts)
        bits = length * room.bit_length()
        self._budget.spend(length * product_steps(bits // 2, bits // 2))
        weights = _ways_elsewhere(room, spare, length)
        [total] = self._without(parts, weights)
        if not total:
            mines = self._position.mines
            raise ImpossibleError(f"no arrangement fits this position with a mine count of {mines}")

        # Each part needs the weights left by all the others. Halving shares most of that work.
        held_elsewhere = spare * total
        waiting = [(parts, weights)] if parts else []
        while waiting:
            parts, weights = waiting.pop()
            if half := len(parts) // 2:
                waiting.append((parts[:half], self._without(parts[half:], weights)))
                waiting.append((parts[half:], self._without(parts[:half], weights)))
            else:
                [(sweep, counts)] = parts
                self._record_sweep(sweep, weights, total)
                held_elsewhere -= sum(k * counts[k] * weights[k] for k in range(len(counts)))
        self._record(elsewhere, held_elsewhere, total * room)

    def _without(self, parts: list[Part], weights: list[int]) -> list[int]:
        """The weights once these parts have taken their share.

        `weights[k]` counts the ways to finish when the parts still to come take k spare mines.
        """
        for _, counts in parts:
            size = len(counts)
            offsets = range(len(weights) - size + 1)
            each = product_steps(max(counts).bit_length(), max(weights).bit_length())
            self._budget.spend(size * len(offsets) * each)
            weights = [sum(map(mul, counts, weights[start : start + size])) for start in offsets]
        return weights

    def _record_sweep(self, sweep: Sweep, weights: list[int], total: int) -> None:
        for group, held in zip(sweep.groups, sweep.mines_by_group(weights), strict=True):
            self._record(group.cells, held, total * group.size)

    def _record(self, cells: int, mined: int, out_of: int) -> None:
        if not cells:
            return
        self.risks.append((cells, mined / out_of))
        if not mined:
            self.safe |= cells
        elif mined == out_of:
            self.mines |= cells


def _ways_elsewhere(room: int, spare: int, length: int) -> list[int]:
    """Integers in proportion to comb(room, spare - k) for each k below `length`.

    The binomials themselves run to thousands of digits on a large board, nearly all in common.
    """
    most, least = min(spare, room), max(spare - length + 1, 0)
    weights = [0] * length
    if least <= most:
        falling = accumulate(range(most, least, -1), mul, initial=1)
        rising = list(accumulate(range(room - least, room - most, -1), mul, initial=1))
        weights[spare - most : spare - least + 1] = map(mul, falling, reversed(rising))
    return weights


def risk_of_opening(position: Position, odds: Odds, targets: int, budget: Budget) -> float:
    """The chance of a mine among the targets: each one's, given that those before it were safe."""
    risk = 0.0
    while (targets := targets & ~odds.safe) and not targets & odds.mines:
        index = next(indices(targets))
        risk += (1 - risk) * odds.risk(index)
        if targets := targets ^ 1 << index:
            position = position._replace(covered=position.covered ^ 1 << index)
            odds = Odds(position, budget)
    return 1.0 if targets else risk


def probabilities(
    view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS
) -> list[float | None]:
    """Each cell's chance of being a mine, row by row, and None for open cells."""
    position = Position.from_view(view, mines)
    grid = position.grid
    chances: list[float | None] = [None] * (grid.stride * grid.height)
    for cells, risk in Odds(position, Budget(budget)).risks:
        for index in indices(cells):
            chances[index] = risk
    del chances[grid.width :: grid.stride]
    return chances

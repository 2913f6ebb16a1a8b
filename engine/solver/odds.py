"""Exact mine probabilities: every arrangement that fits the numbers and the total counts once."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from engine.grid import indices
from engine.solver.budget import DEFAULT_STEPS, Budget, product_steps
from engine.solver.components import components
from engine.solver.position import ImpossibleError, Position, unsatisfiable
from engine.solver.sweep import Sweep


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
        self._share(spare, sorted(flexible, key=lambda part: len(part[1])), elsewhere)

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

    def _share(self, spare: int, parts: list[tuple[Sweep, list[int]]], elsewhere: int) -> None:
        """Share the mines beyond each part's fewest among the parts and the cells `elsewhere`."""
        products = [[1]]
        for _, counts in parts:
            products.append(self._multiply(products[-1], counts))
        together = products.pop()
        room = elsewhere.bit_count()
        self._budget.spend(len(together) * product_steps(*[len(together) * room.bit_length()] * 2))
        weights = _ways_elsewhere(room, spare, len(together))
        terms = list(map(mul, together, weights))
        if not (total := sum(terms)):
            mines = self._position.mines
            raise ImpossibleError(f"no arrangement fits this position with a mine count of {mines}")
        held = sum(term * (spare - taken) for taken, term in enumerate(terms))
        self._record(elsewhere, held, total * room)

        # `weights[k]` counts the ways to finish when the parts not yet visited take k spare mines.
        for (sweep, counts), before in zip(reversed(parts), reversed(products), strict=True):
            self._record_sweep(sweep, self._correlate(before, weights), total)
            weights = self._correlate(counts, weights)

    def _multiply(self, long: list[int], short: list[int]) -> list[int]:
        self._charge(len(long) * len(short), long, short)
        product = [0] * (len(long) + len(short) - 1)
        for offset, factor in enumerate(short):
            for power, coefficient in enumerate(long, offset):
                product[power] += coefficient * factor
        return product

    def _correlate(self, counts: list[int], weights: list[int]) -> list[int]:
        """The weights that remain once a part with these counts has taken its share."""
        size = len(counts)
        offsets = range(len(weights) - size + 1)
        self._charge(size * len(offsets), counts, weights)
        return [sum(map(mul, counts, weights[offset : offset + size])) for offset in offsets]

    def _charge(self, products: int, factors: list[int], others: list[int]) -> None:
        each = product_steps(max(factors).bit_length(), max(others).bit_length())
        # These loops are tight, and the longest factors overstate the rest.
        self._budget.spend(products * each // 4)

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

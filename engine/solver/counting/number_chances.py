"""How likely a covered cell is to show each number."""

from ...grid import CellIndex
from ...slices import Slices
from ..budget import Budget
from .odds import Odds


def number_chances(odds: Odds, index: CellIndex, budget: Budget) -> Slices[dict[int, float]]:
    """The numbers that it can show. Their chances and the cell's risk add up to 1."""
    arrangements = odds.arrangements
    around = odds.position.grid.block(index) & ~(1 << index)
    fewest = (around & odds.mines).bit_count()
    chances = {}
    for number in range(fewest, fewest + (around & odds.unknown).bit_count() + 1):
        if after := (yield from arrangements.showing(index, number, budget)):
            chances[number] = after.count / arrangements.count
        yield budget.share_spent
    return chances

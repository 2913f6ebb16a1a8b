"""One-number and two-number deductions for the whole board at once, by a solver that has the mines.

Knowing the mines only makes it quicker to find the very cells that a player could prove. A number
settles its unknown neighbours exactly when they are all safe or all mines. Two numbers settle the
cells they do not share exactly when one's are all mines and the other's are all safe.
"""

from ...grid import Grid, Mask


class PeekingSolver:
    """Each method takes the mines, the open cells and the unknown ones."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # A neighbour's place is its index less that of the block's top left corner.
        self._centre = grid.stride + 1
        places = sorted({row * grid.stride + column for row in range(3) for column in range(3)})
        self._places = places
        self._pairings = [
            (
                distance,
                [place for place in places if place - distance not in places],
                [place for place in places if place + distance not in places],
            )
            for distance in sorted({far - near for far in places for near in places if far > near})
        ]

    def single(self, mines: Mask, opened: Mask, unknown: Mask) -> Mask:
        """The unknown cells that one number settles."""
        dilate = self._grid.dilate
        mixed = dilate(unknown & mines) & dilate(unknown & ~mines)
        return dilate(opened & ~mixed) & unknown

    def pair(self, mines: Mask, opened: Mask, unknown: Mask) -> Mask:
        """The unknown cells that two numbers settle."""
        numbers = opened & self._grid.dilate(unknown)
        with_mine = self._seeing(unknown & mines, numbers)
        with_safe = self._seeing(unknown & ~mines, numbers)
        settled = 0
        for distance, first_only, second_only in self._pairings:
            if not (pairs := numbers & numbers >> distance):
                continue
            first_mine = first_safe = second_mine = second_safe = 0
            for place in first_only:
                first_mine |= with_mine[place]
                first_safe |= with_safe[place]
            for place in second_only:
                second_mine |= with_mine[place]
                second_safe |= with_safe[place]
            undecided = (first_safe | second_mine >> distance) & (
                first_mine | second_safe >> distance
            )
            if pairs := pairs & ~undecided:
                for place in first_only:
                    settled |= pairs << place
                for place in second_only:
                    settled |= pairs << place + distance
        return settled >> self._centre & unknown

    def _seeing(self, cells: Mask, numbers: Mask) -> dict[int, Mask]:
        """For each direction, the mask of `numbers` whose neighbour that way is one of `cells`."""
        cells <<= self._centre
        return {place: cells >> place & numbers for place in self._places}

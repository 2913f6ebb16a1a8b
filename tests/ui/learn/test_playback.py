"""Moving about in a replay."""

from hypothesis import given
from hypothesis import strategies as st

from engine import Game
from tests.ui.logs import BOARD, LOG
from ui.learn.playback import Playback


@given(st.lists(st.integers(-5, 25_000), max_size=6))
def test_scrubbing_anywhere_gives_that_position_and_names_every_changed_cell(times):
    playback, grid = Playback(LOG), BOARD.grid
    for time in times:
        before = playback.game
        changed = playback.seek(time)
        expected = Game(BOARD, (move for move in LOG.moves if move.t <= max(0, time)))
        assert (playback.game.view(), playback.game.status) == (expected.view(), expected.status)
        assert all(
            before.face(*cell) == expected.face(*cell) for cell in grid.cells(grid.full & ~changed)
        )

"""Moving about in a replay."""

from hypothesis import given
from hypothesis import strategies as st

from engine import Board, Game, Move
from tests.ui.logs import BOARD, LOG
from ui.game.log import Log
from ui.records.replays.playback import Playback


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


def test_a_prepared_playback_reaches_the_same_positions():
    board = Board.from_rows(["*" * 20] * 10)
    moves = [Move(t, "flag", *cell) for t, cell in enumerate(board.grid.cells(board.grid.full))]
    playback = Playback(Log(board, moves))
    playback.go_to(70)
    playback.prepare()
    assert playback.moves_made == 70
    for moves_made in (200, 129, 128, 3, 64, 63):
        playback.go_to(moves_made)
        assert playback.game.view() == Game(board, moves[:moves_made]).view()

"""Playing a finished game's board again."""

from engine import Move
from tests.ui.logs import BOARD, LOG
from ui.game import reuse
from ui.game.log import Log


def test_practice_always_starts_from_a_live_position_with_something_open():
    assert reuse.practice(LOG, len(LOG.moves))[1] == LOG.moves[:-1]
    assert reuse.practice(LOG, 0)[1] == [Move(0, "open", 4, 4)]
    [first] = reuse.practice(Log(BOARD, []), 0)[1]
    assert BOARD.number(first.x, first.y) == 0

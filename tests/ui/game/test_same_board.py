"""Playing a finished game's board again."""

from engine import Move
from tests.ui.fakes import Device, in_loop
from tests.ui.logs import BOARD, LOG
from ui.game import same_board
from ui.game.boards.daily import daily_setup
from ui.game.boards.links import write_link
from ui.game.log import Log


def test_practice_always_starts_from_a_live_position_with_something_open():
    assert same_board.practice(LOG, len(LOG.moves))[1] == LOG.moves[:-1]
    assert same_board.practice(LOG, 0)[1] == [Move(0, "open", 4, 4)]
    [first] = same_board.practice(Log(BOARD, []), 0)[1]
    assert BOARD.number(first.x, first.y) == 0


@in_loop
async def test_an_invitation_names_the_level_until_there_is_a_board_and_a_daily_by_its_day():
    tab = await Device().tab()
    assert write_link(same_board.invitation(tab.play)) == "?level=expert"
    tab.act("tap")
    invited = same_board.invitation(tab.play)
    assert (invited.board, invited.start) == (tab.play.game.board, (4, 4))
    await tab.go_to(daily_setup("2027-01-04"))
    assert write_link(same_board.invitation(tab.play)) == "?daily=2027-01-04"

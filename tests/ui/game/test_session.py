"""Dealing, playing and pausing the game on the screen."""

from engine import Spec, generate
from tests.ui.fakes import LINK, Device, in_loop, settle, started
from ui.game.boards.setup import Setup


@in_loop
async def test_the_first_tap_opens_and_nothing_else_starts_a_game():
    tab = await Device().tab(LINK)
    tab.act("mark")
    tab.act("chord")
    assert tab.play.status == "ready"
    tab.act("tap", (7, 2))
    assert tab.play.game.board == generate(LINK.spec, LINK.seed, 7, 2)
    assert tab.play.moves == [(0, "open", 7, 2)]


@in_loop
async def test_a_fixed_start_opens_by_itself_and_the_clock_waits_for_the_player():
    device = Device()
    tab = await device.tab(LINK._replace(start=(3, 3)))
    device.time.wait(5000)
    assert tab.play.game.is_open(3, 3) and tab.play.clock.elapsed == 0
    tab.flag()
    device.time.wait(700)
    assert tab.play.clock.elapsed == 700


@in_loop
async def test_input_made_while_a_board_is_dealt_is_kept():
    setup = Setup(Spec(30, 16, 99, no_guess=True), "link", bytes(32))
    board = generate(setup.spec, setup.seed, 4, 4)
    mine = board.grid.cells(board.mine_mask)[0]
    tab = await Device().tab(setup)
    tab.act("tap")
    tab.act("tap", mine)
    assert tab.play.status == "ready"
    await settle()
    assert tab.play.game.board == board and tab.play.game.face(*mine) == "flag"


@in_loop
async def test_a_board_that_cannot_be_dealt_is_refused_and_a_cancelled_one_never_appears():
    tab = await Device().tab(Setup(Spec(3, 3, 4, no_guess=True)))
    tab.act("tap", (1, 1))
    await settle()
    assert (tab.play.status, tab.notices) == ("ready", ["limit.no_guess_failed"])
    tab.act("tap", (0, 0))
    tab.session.cancel_dealing()
    await settle()
    assert (tab.play.status, len(tab.notices)) == ("ready", 1)


@in_loop
async def test_a_game_comes_back_exactly_and_its_clock_skips_the_time_away():
    device, tab = await started()
    device.time.wait(1234)
    tab.flag(3)
    tab.session.note_view((2.5, 10.0, 4.0))
    device.time.wait(766)
    tab.session.hidden()
    device.time.wait(60_000)
    again = (await device.tab()).play
    assert (again.id, again.moves, again.screen.view) == (
        tab.play.id,
        tab.play.moves,
        tab.play.screen.view,
    )
    assert again.game.view() == tab.play.game.view()
    assert again.clock.elapsed == 2000 and again.clock.running


@in_loop
async def test_a_pause_stops_the_clock_and_the_input_that_ends_it_is_no_move():
    device, tab = await started()
    tab.session.pause("request")
    device.time.wait(9000)
    tab.act("open", tab.mines[0])
    device.time.wait(10)
    assert (tab.play.status, len(tab.play.moves), tab.play.clock.elapsed) == ("playing", 1, 10)


@in_loop
async def test_a_move_writes_the_same_amount_however_long_the_log():
    device, tab = await started()
    tab.flag(90)
    before = device.facts
    tab.flag()
    written = dict(device.facts.items() - before.items())
    assert len(written) == 3 and len(written["picture/expert/"]) == len(before["picture/expert/"])

"""What the card under a finished game is told, and when."""

from contextlib import contextmanager
from urllib.parse import parse_qsl

import pytest

from engine import Spec
from tests.ui.fakes import BEGINNER, EXPERT, LINK, Device, english, in_skipping_loop, settle
from tests.ui.together.support import DAY, a_win, by_link, friend_at
from tests.ui.wire import joined, online
from ui.game.boards.daily import daily_setup
from ui.game.boards.links import read_link
from ui.game.boards.setup import Setup
from ui.game.same_board import practice
from ui.result.choices import choices_after
from ui.result.remarks import brief, headline
from ui.result.sharing import share_game
from ui.together.race_links import Race, with_race


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def report_of(tab):
    """The report, and a list of what it tells, the progress bar included."""
    told = []

    @contextmanager
    def progress_bar():
        told.append("bar")
        yield
        told.append("no bar")

    report = tab.result_report(str, progress_bar)
    for name in ("ended", "left", "judged", "celebrated", "explanation_due"):
        getattr(report, name).connect(lambda *_, name=name: told.append(name))
    return report, told


def told_of(report):
    words, _, symbol = headline(report.ending.record, report.ending.racers, str)
    return english().say(words), symbol


async def begin(tab):
    await tab.new_game()
    tab.act("tap")
    await settle()


async def playing(setup=BEGINNER):
    tab = await Device().tab(setup)
    tab.act("tap")
    await settle()
    return tab, *report_of(tab)


async def answer(tab, wire, **reply):
    wire.courier.answers.append({**wire.courier.results.pop(), "seen": False, **reply})
    tab.connection.outbox.refresh()
    await settle()


@in_skipping_loop
async def test_each_best_time_is_celebrated_and_a_slower_win_is_not():
    tab, report, told = await playing()
    for ms_a_move, expected in ((500, ["celebrated"]), (90_000, []), (1, ["celebrated"])):
        told.clear()
        await tab.win(ms_a_move)
        assert report.verdict() is None and report.ending.result.new_best == bool(expected)
        await begin(tab)
        assert told == ["ended", *expected, "left"] and report.ending is None


@in_skipping_loop
async def test_a_best_time_that_is_known_only_after_new_game_is_not_celebrated():
    tab, report, told = await playing()
    game = tab.play.game
    for cell in game.grid.cells(game.board.safe):
        tab.act("open", cell)
    await tab.new_game()
    assert tab.results[-1].new_best and told == ["ended", "left"] and report.ending is None


@in_skipping_loop
async def test_a_loss_is_judged_under_a_progress_bar_and_explained_only_when_asked():
    tab, report, told = await playing()
    await tab.lose()
    assert told == ["ended", "bar", "no bar", "judged"]
    explained = []
    report.explanation_due.connect(explained.append)
    report.ask_for_explanation()
    assert explained == [report.ending.loss]
    assert [*(await tab.history.causes()).values()] == [report.ending.loss.cause]


@in_skipping_loop
async def test_show_me_waits_for_the_judgement_and_does_not_carry_over_to_the_next_loss():
    tab, report, told = await playing()
    tab.act("open", tab.mines[0])
    report.ask_for_explanation()
    report.ask_for_explanation()
    assert told == ["ended"]
    await settle()
    assert told == ["ended", "bar", "no bar", "judged", "explanation_due"]
    await begin(tab)
    await tab.lose()
    assert told[-1] == "judged"


@in_skipping_loop
async def test_a_loss_that_was_left_at_once_is_judged_out_of_sight():
    tab, report, told = await playing()
    tab.act("open", tab.mines[0])
    report.ask_for_explanation()
    await tab.new_game()
    assert told == ["ended", "left"] and len(await tab.history.causes()) == 1


@in_skipping_loop
async def test_new_game_during_the_judging_takes_the_bar_away_at_once():
    tab, _, told = await playing()
    judge = tab.judgements.judge

    async def interrupted(record, log):
        tab.switcher.new_game()
        told.append("judging")
        return await judge(record, log)

    tab.judgements.judge = interrupted
    await tab.lose()
    assert told == ["ended", "bar", "left", "no bar", "judging"]
    assert len(await tab.history.causes()) == 1


@in_skipping_loop
async def test_figures_are_for_the_seasoned_and_for_those_with_the_side_panel():
    tab, report, _ = await playing()
    shown = []
    report.changed.connect(lambda: shown.append(report.shows_figures))
    for _ in range(9):
        await tab.win()
        await begin(tab)
    assert not any(shown)
    await tab.win()
    assert shown[-1]

    tab, report, _ = await playing()
    tab.settings.set("side_panel", True)
    assert report.shows_figures


@in_skipping_loop
async def test_the_brief_gives_the_level_or_the_figures_and_no_speed_for_practice():
    def words(in_figures=True):
        return brief(english(), lambda *_: "9.99", report.ending.record, in_figures=in_figures)

    tab, report, _ = await playing()
    tab.platform.wait(1000)
    await tab.lose()
    record = report.ending.record
    assert words(in_figures=False) == "Beginner"
    assert words() == f"3BV {record.bbbv_solved}/{record.bbbv} · 9.99 3BV/s"
    setup, moves = practice(tab.play.log, 1)
    tab.switcher.practise(setup, tab.play.log.board, moves)
    await tab.win(100)
    assert words() == f"3BV {record.bbbv}" and told_of(report) == ("Board cleared", "check")


@in_skipping_loop
async def test_clearing_the_board_of_a_race_is_not_called_winning():
    race = with_race(LINK._replace(start=(4, 4)), Race())
    for setup, ending, told in (
        (EXPERT, "win", ("You won!", "trophy")),
        (race, "win", ("Board cleared", "check")),
        (race, "lose", ("You hit a mine", "mine")),
    ):
        tab, report, _ = await playing(setup)
        await getattr(tab, ending)()
        assert told_of(report) == told


@pytest.mark.parametrize(
    ("ms_a_move", "start", "symbol"),
    [(1, "You won by", "trophy"), (9000, "Ada won by", "race"), (None, "Ada won the race", "mine")],
)
@in_skipping_loop
async def test_a_race_s_card_names_its_winner_and_has_a_trophy_only_for_them(
    ms_a_move, start, symbol
):
    tab = await friend_at(by_link((await a_win())[1], "Ada"))
    report, _ = report_of(tab)
    await (tab.win(ms_a_move) if ms_a_move else tab.lose())
    words, shown = told_of(report)
    assert words.startswith(start) and shown == symbol


@pytest.mark.parametrize("ending", ["win", "lose"])
@pytest.mark.parametrize("kind", ["level", "race", "rematch", "daily", "daily race"])
@in_skipping_loop
async def test_a_card_offers_a_few_things_and_more_has_the_rest(kind, ending):
    setups = {"level": EXPERT, "rematch": with_race(LINK._replace(start=(4, 4)), Race())}
    setups["daily"] = daily_setup(DAY)
    if kind.endswith("race"):
        setups[kind] = by_link(
            (await a_win(setups["daily"] if "daily" in kind else EXPERT))[1], "A"
        )
    tab = await Device().tab(setups[kind])
    report, _ = report_of(tab)
    await tab.get_under_way()
    await getattr(tab, ending)()
    if report.ending is None:
        await tab.win()
    main, beside, more = choices_after(report.ending.record, report.ending.race)
    offered = [main, *beside, *more]
    assert len(beside) <= 2 and len(set(offered)) == len(offered)
    assert {"new_game", "replay", "numbers", "retry"} <= set(offered)
    assert main == ("share" if "daily" in kind else "new_game" if kind == "level" else "send")
    assert ("race_result" in offered) == kind.endswith("race")
    is_lost = ending == "lose" and "daily" not in kind
    assert ("show" in beside) == ("take_back" in offered) == ("find_it" in more) == is_lost
    assert ("analyse" in more) == is_lost
    assert kind != "level" or beside == (("show", "take_back") if is_lost else ("share",))


@pytest.mark.parametrize(
    ("setup", "ending", "invited"),
    [(BEGINNER, "win", True), (BEGINNER, "lose", False), (Setup(Spec(9, 9, 20)), "win", False)],
)
@in_skipping_loop
async def test_a_guest_is_invited_after_a_win_that_could_be_ranked(wire, setup, ending, invited):
    tab = await online(Device(), wire, setup=setup)
    report, _ = report_of(tab)
    await begin(tab)
    await getattr(tab, ending)()
    assert report.invites_to_join == invited
    heard = []
    report.changed.connect(lambda: heard.append(report.invites_to_join))
    await tab.entrance().join("Ada", "UTC")
    await settle()
    assert heard[-1] is False


@in_skipping_loop
async def test_a_site_without_a_server_invites_nobody():
    tab, report, _ = await playing()
    await tab.win()
    assert not report.invites_to_join


@in_skipping_loop
async def test_a_verdict_is_followed_to_its_end_and_is_its_own_player_s_alone(wire):
    tab = await joined(wire)
    report, told = report_of(tab)
    states = []
    report.changed.connect(lambda: states.append(report.verdict() and report.verdict().state))
    await begin(tab)
    await tab.lose()
    assert set(states) == {"sending"}
    wire.courier.results[0]["attempts"] = 1
    tab.connection.outbox.refresh()
    await settle()
    assert states[-1] == "queued"
    await answer(tab, wire, error="too_fast")
    assert states[-1] == "rejected" and "celebrated" not in told
    tab.account.sign_out()
    await settle()
    assert report.verdict() is None


@in_skipping_loop
async def test_a_best_time_is_told_and_celebrated_once_whoever_finds_it(wire):
    tab = await joined(wire)
    report, told = report_of(tab)
    verdict = {"time_ms": 9000, "rank": 5, "personal_best": True, "level_up": True, "level": 2}
    # The second win is no best on this device, but the server may not know of the first.
    for ms_a_move, events in ((500, []), (90_000, ["verdict.personal_best"])):
        await begin(tab)
        told.clear()
        await tab.win(ms_a_move)
        await answer(tab, wire, verdict=verdict)
        assert [event.key for event in report.verdict().events] == [*events, "verdict.level_up"]
        assert told == ["ended", "celebrated"]


def board_in(query):
    """With the cell that it opens at."""
    setup = read_link(dict(parse_qsl(query[1:])), EXPERT.spec)
    return setup.board, setup.start


class Screens(list):
    def share(self, query):
        self.append(query)

    share_new_board = share

    def challenge(self, game):
        self.append(game)

    def confirm(self, question, values, then):
        self.append(question)
        self.agree = then


def share(tab, screens, report):
    share_game(screens, tab.session, tab.switcher, report, tab.platform)


@pytest.mark.parametrize("setup", [EXPERT, LINK, Setup(Spec(9, 9, 10, no_guess=True))])
@in_skipping_loop
async def test_share_before_the_first_move_gives_the_sender_and_every_friend_one_board(setup):
    tab, screens = await Device().tab(setup), Screens()
    share(tab, screens, report_of(tab)[0])
    await settle()
    for salt in ("one friend", "another"):
        device = Device()
        device.time.salt = salt
        friend = await device.tab(read_link(dict(parse_qsl(screens[0][1:])), BEGINNER.spec))
        assert friend.play.setup.spec == setup.spec and friend.play.game.opened
        assert friend.play.log == tab.play.log


@in_skipping_loop
async def test_share_gives_the_board_in_play_and_a_race_once_it_is_over():
    tab, report, _ = await playing()
    screens = Screens()
    share(tab, screens, report)
    await tab.win()
    share(tab, screens, report)
    link, game = screens
    assert board_in(link) == (tab.play.game.board, (4, 4)) and game.record.game_id == tab.play.id


@pytest.mark.parametrize("moved_on", [False, True])
@in_skipping_loop
async def test_sharing_a_ranked_board_asks_first_and_costs_that_game_s_ranking(wire, moved_on):
    tab, screens = await joined(wire), Screens()
    report, _ = report_of(tab)
    await begin(tab)
    board = tab.play.game.board
    share(tab, screens, report)
    assert screens == ["share_ranked"] and tab.play.kind.refereed
    if moved_on:
        await begin(tab)
    screens.agree()
    assert board_in(screens[-1]) == (board, (4, 4)) and tab.play.kind.refereed == moved_on

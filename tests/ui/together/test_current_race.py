"""What the card under the board is told of a race, and the challenge that is sent from it."""

from urllib.parse import parse_qsl

from tests.ui.fakes import BEGINNER, in_loop, settle
from tests.ui.together.support import a_win, by_link, friend_at
from ui.together.challenge import Challenge
from ui.together.current_race import CurrentRace
from ui.together.race_links import Race, race_of, read_race_link
from ui.together.race_words import fine_print
from ui.together.rivals import as_ghost


def current_race(tab):
    return CurrentRace(tab.session, tab.racing())


def sent(challenge, name="Bo"):
    """The key of its words, and the race in its link."""
    setup = read_race_link(dict(parse_qsl(challenge.query(name)[1:])), BEGINNER.spec)
    return challenge.words(str, str, str).key, race_of(setup)


@in_loop
async def test_the_lanes_follow_the_clock_and_the_moves_until_the_game_ends():
    _, game = await a_win()
    bo = await friend_at(by_link(game, "Ada"))
    current = current_race(bo)
    assert current.rival.name == "Ada" and current.already_raced_by is None
    at_first = current.lanes()
    bo.flag()
    bo.platform.wait(game.record.time_ms)
    own, rival, lead_ms = current.lanes()
    assert own == at_first.own < rival == game.record.bbbv and lead_ms < 0
    await bo.win()
    assert current.lanes() is None
    await bo.new_game()
    await bo.get_under_way()
    await bo.lose()
    assert (current.race, current.lanes()) == (None, None)


@in_loop
async def test_a_board_that_was_played_before_offers_that_result_unless_the_link_brings_one():
    _, game = await a_win()
    bo = await friend_at(by_link(game, "Ada"))
    current, heard = current_race(bo), []
    await bo.win(ms_a_move=100)
    first = bo.play.id
    current.changed.connect(lambda: heard.append(current.already_raced_by))
    await bo.go_to(by_link(game, "Cem"))
    assert [earlier.record.game_id for earlier in heard] == [first]
    await bo.go_to(by_link(game, "Cem", as_ghost(game, "Di")))
    assert current.already_raced_by.name == "Di"
    bo.racing().rematch(bo.play.setup)
    await settle()
    assert current.race == Race() and current.earlier is None and current.lanes() is None


@in_loop
async def test_the_fine_print_tells_of_an_eased_rival_and_of_a_late_start():
    def keys(rival, starting_ms):
        return [note.key.removeprefix("race.") for note in fine_print(rival, starting_ms, str)]

    rival = as_ghost((await a_win())[1])
    assert keys(rival, 999) == []
    assert keys(rival._replace(eased=True), 1000) == ["rival_eased", "starting_time"]
    assert keys(rival._replace(eased=True, own=True), 0) == []


@in_loop
async def test_a_challenge_answers_a_friend_but_not_one_s_own_ghost():
    ada, game = await a_win()
    words, race = sent(Challenge(game), "Ada")
    assert (words, race.rival.name, race.answered) == ("race.share.won", "Ada", None)

    bo = await friend_at(by_link(game, "Ada"))
    await bo.lose()
    words, race = sent(Challenge(await bo.latest_game()))
    assert (words, race.answered.name) == ("race.share.answer.stopped", "Ada")

    ada.racing().start(game)
    await settle()
    await ada.win(ms_a_move=100)
    words, race = sent(Challenge(await ada.latest_game(), current_race(ada).rival))
    assert (words, race.answered) == ("race.share.eased", None)


@in_loop
async def test_the_words_are_honest_about_someone_else_s_game():
    _, game = await a_win()
    theirs = game._replace(record=game.record._replace(name="Cem"))
    assert sent(Challenge(theirs))[0] == "race.share.other"

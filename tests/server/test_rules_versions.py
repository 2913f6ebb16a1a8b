"""Every game is played out under the rules version that it was dealt with."""

from contextlib import contextmanager

import pytest
from sqlalchemy import select

from engine import Spec, generate
from server.classic import games as classic
from server.ranked import deals
from server.storage.tables import classic_games
from tests.later_rules import LATER, add_later_rules
from tests.server.clients import DAY, ClassicUser, ok, refusal


@contextmanager
def later_release():
    """Inside this, the server knows a second version and deals new games under it."""
    with pytest.MonkeyPatch.context() as patch:
        add_later_rules(patch)
        for feature in (deals, classic):
            patch.setattr(feature, "RULES_VERSION", LATER)
        yield


def mines_in_row_order(game):
    return [(cell["col"], cell["row"]) for cell in game["board"]["cells"] if cell["value"] == -1]


def test_ranked_games_of_two_versions_are_each_verified_and_replayed_under_their_own(ada, clock):
    old = ada.start("intermediate")
    with later_release():
        new = ada.start("intermediate")
        assert (old.rules, new.rules) == (1, LATER)
        clock.now += 40_000
        for game in (old, new):
            verdict = ok(game.submit(game.winning_log(40_000)))
            assert (verdict["outcome"], verdict["bbbv"]) == ("won", game.bbbv)
            replay = ok(ada.get(f"/replays/{game.id}"))
            assert (replay["rules_version"], replay["board"]) == (game.rules, game.board.rows())


def test_a_result_under_an_unknown_version_is_put_off_and_counts_later(ada, clock):
    with later_release():
        game = ada.start()
    clock.now += 10_000
    log = game.winning_log(10_000)
    for moves in (log, log[:1], []):
        reply = game.submit(moves)
        assert refusal(reply) == (503, "unknown_rules")
    assert "version 2" in reply.json()["error"]["message"] and "Retry-After" in reply.headers
    assert ada.me()["games_played"] == 0

    with later_release():
        verdict = ok(game.submit(log))
    assert verdict["timed"]
    # What is already stored needs no dealing, so the earlier release serves it.
    assert ok(game.submit(log)) == verdict
    assert ok(ada.get(f"/replays/{game.id}"))["board"] == game.board.rows()


@pytest.mark.parametrize("first_cell", [(4, 4), None])
def test_a_classic_game_gets_its_mines_under_its_own_version(http, services, clock, first_cell):
    user = ClassicUser(http)
    old = user.new_game()
    with later_release():
        versions = {old: 1, user.new_game(): LATER}
        if first_cell:
            for game_id in versions:
                ok(user.move(game_id, "click", *first_cell))
        clock.now += DAY
        with services.database.read() as connection:
            seeds = {game.id: game.seed for game in connection.execute(select(classic_games))}
        for game_id, rules in versions.items():
            board = generate(Spec(9, 9, 10), seeds[game_id], *(first_cell or (0, 0)), rules)
            assert mines_in_row_order(user.game(game_id)) == board.grid.cells(board.mine_mask)


def test_a_classic_game_under_an_unknown_version_is_left_as_it_is(http, clock):
    user = ClassicUser(http)
    with later_release():
        game_id = user.new_game()
        before = user.game(game_id)
    for reply in (user.move(game_id, "click", 4, 4), user.get(f"/game/{game_id}")):
        assert (reply.status_code, reply.json()["errors"][0]["code"]) == (503, "unknown_rules")
    with later_release():
        assert user.game(game_id) == before
    clock.now += DAY
    assert [game["status"] for game in ok(user.get("/game/history"))] == ["loser"]

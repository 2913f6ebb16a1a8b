"""What one account can make the server keep."""

import pytest
from sqlalchemy import func, select

from server.storage.tables import classic_games, games
from tests.server.clients import HOUR, MINUTE, Player, RankedGame, in_parallel, ok, refusal

USED_UP = (429, "rate_limited")


@pytest.fixture
def http(start_app):
    """Room for nine new games, and 1,000 bytes more for logs. Every win keeps its log."""
    return start_app(daily_storage_bytes="10000", least_3bv="0,0,0")


def padded_win(game, length):
    first, *rest = game.winning_log(30_000)
    return [first] * (length - len(rest)) + rest


def deal(player):
    return player.post("/ranked", {"level": "beginner"})


def count(services, table):
    with services.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_deals_stop_for_one_account_until_midnight(ada, join, clock, services):
    assert [deal(ada).status_code for _ in range(10)] == [201] * 9 + [429]
    refused = deal(ada)
    assert (refusal(refused), refused.headers["Retry-After"]) == (USED_UP, str(12 * 3600))
    assert count(services, games) == 9
    join("Bo").deal()
    clock.now += 12 * HOUR
    assert [deal(ada).status_code for _ in range(9)] == [201] * 9
    # A process whose clock is behind does not begin a day afresh.
    clock.now -= MINUTE
    assert refusal(deal(ada)) == USED_UP


def test_padded_wins_sent_at_once_store_no_more_than_the_allowance(ada, clock, services):
    started = [RankedGame(ada, "intermediate", False) for _ in range(4)]
    clock.now += 30_000
    replies = in_parallel(lambda game: game.submit(padded_win(game, 400)), started)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 429, 429]
    with services.database.read() as connection:
        assert connection.scalar(select(func.sum(func.length(games.c.moves)))) == 2 * 400 * 7
    assert refusal(deal(ada)) == USED_UP

    clock.now += MINUTE
    for game, first_reply in zip(started, replies, strict=True):
        verdict = ok(game.submit(padded_win(game, 400)))
        if first_reply.is_success:
            assert verdict == first_reply.json()
            assert ok(ada.get(f"/replays/{game.id}"))["moves"] == padded_win(game, 400)
        else:
            assert (verdict["outcome"], verdict["reason"]) == ("won", "late")


def test_the_last_game_dealt_has_room_for_its_log(ada, clock):
    for _ in range(8):
        ada.deal()
    game = RankedGame(ada, "beginner", False)
    assert refusal(deal(ada)) == USED_UP
    clock.now += 30_000
    assert ok(game.submit(padded_win(game, 140)))["outcome"] == "won"


def test_classic_games_count_by_their_size_and_stay_playable(ada, services):
    game_id = ok(ada.post("/game/reset/100/100/99"), 201)["game"]["id"]
    [error] = ok(ada.post("/game/reset/9/9/10"), 429)["errors"]
    assert (error["code"], count(services, classic_games)) == ("rate_limited", 1)
    assert refusal(deal(ada)) == USED_UP
    ok(ada.post(f"/game/{game_id}/click/row/0/col/0"))


def test_a_load_test_has_no_allowance(start_app):
    Player(start_app(daily_storage_bytes="0", rate_limits="off"), "Ada").deal()

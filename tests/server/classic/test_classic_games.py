import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from engine import Board
from server.classic import games
from server.storage.tables import classic_games, players
from tests.server.clients import DAY, Caller, ClassicUser, in_parallel, ok
from tests.server.processes import PATIENCE_SECONDS

ROWS = [
    "...*.",
    "...*.",
    "...**",
]


@pytest.fixture
def user(http):
    return ClassicUser(http)


@pytest.fixture
def game_on(user, services):
    """Starts a game whose mines are known."""

    def start(rows):
        board = Board.from_rows(rows)
        game_id = user.new_game(board.height, board.width, board.mines)
        this_game = update(classic_games).where(classic_games.c.id == game_id)
        with services.database.write() as connection:
            connection.execute(this_game.values(mine_mask=board.mine_mask))
        return game_id

    return start


def flood(user, game_id, row, col):
    """Click as the original's front ends do. Returns the values that they would draw."""
    drawn, wave = {}, [(row, col)]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while wave:
        assert time.monotonic() < deadline, "the flood does not end"
        replies = in_parallel(
            lambda at: ok(user.get(f"/game/{game_id}/click/row/{at[0]}/col/{at[1]}")), wave
        )
        wave = []
        for reply in replies:
            cell = reply["cell"]
            drawn[cell["row"], cell["col"]] = cell["value"]
            if cell["value"] == 0 and not reply["was_clicked"]:
                wave += [(near["row"], near["col"]) for near in reply["neighbors"]]
    return drawn


def test_registering_and_logging_in(http, services):
    password = "A" * 86 + "=="
    nested = {"user": {"email": " Ada@Example.org ", "password": password}}
    assert ok(http.post("/api/user/register", json=nested))["email"] == "ada@example.org"
    login = {"email": "ADA@example.org", "password": password}
    token = ok(http.post("/api/user/login", json=login))["token"]
    profile = ok(Caller(http, token).get("/me"))
    assert profile["name"] == "Player " + profile["id"][:12]
    with services.database.read() as connection:
        assert connection.scalar(select(players.c.password_hash)).startswith("$argon2id$")

    for body in (login, {}, [], {"email": "nobody", "password": "x"}, login | {"password": ""}):
        assert isinstance(ok(http.post("/api/user/register", json=body), 400)["error"], str)
    wrong = http.post("/api/user/login", json=login | {"password": password[:-1]})
    unknown = http.post("/api/user/login", json=login | {"email": "bo@example.org"})
    assert ok(wrong, 400) == ok(unknown, 400)


def test_a_token_survives_a_restart_but_not_tampering_or_age(user, start_app, clock):
    http, token = start_app(), user.credential
    assert ok(Caller(http, token).get("/game/history")) == []
    _, claims, _ = token.split(".")
    unsigned = f"eyJhbGciOiJub25lIn0.{claims}."
    replies = [Caller(http, bad).get("/game/history") for bad in (token[:-3], unsigned, "x", "..")]
    clock.now += 7 * DAY
    for reply in [*replies, http.get("/api/game/history"), user.get("/game/history")]:
        [error] = ok(reply, 401)["errors"]
        assert error.keys() == {"status", "code", "title", "details"}
        assert (error["status"], error["code"]) == ("unauthorized", "401")


def test_a_new_game_is_all_covered_and_its_first_click_is_safe(user):
    reply = user.get("/game/reset/2/3/5")
    assert reply.headers["Cache-Control"] == "no-store"
    game_id = ok(reply, 201)["game"]["id"]
    cells = [
        {"row": row, "col": col, "value": None, "state": "unclicked"}
        for row in range(2)
        for col in range(3)
    ]
    board = {"rows": 2, "columns": 3, "mines": 5, "cells": cells}
    game = {"id": game_id, "timer": 0, "state": "playing", "board": board}
    assert reply.json() == {"message": "ok", "game": game}

    # A click on a flag opens nothing, so it must not use up the safe start.
    ok(user.move(game_id, "mark", 0, 0))
    assert ok(user.move(game_id, "click", 0, 0))["cell"] == cells[0] | {"state": "marked"}
    click = ok(user.move(game_id, "click", 1, 2))
    assert (click["cell"]["value"], click["state"]) == (3, "winner")


def test_bad_sizes_and_cells_name_the_field(user):
    sizes = {
        "0/5/1": "rows",
        "5/101/1": "columns",
        "5/5/25": "mines",
        "1/1/1": "mines",
        "x/5/5": "rows",
    }
    for size, field in sizes.items():
        assert list(ok(user.get(f"/game/reset/{size}"), 422)) == [field]
    game_id = user.new_game(100, 99, 9_899)
    assert ok(user.move(game_id, "click", 100, 0), 422) == {"row": ["must be from 0 to 99"]}
    assert ok(user.move(game_id, "mark", 0, -1), 422) == {"col": ["must be from 0 to 98"]}


def test_a_clients_own_flood_draws_every_cell_even_after_the_win(user, game_on):
    game_id = game_on(["*....", ".....", ".....", "....."])
    drawn = flood(user, game_id, 3, 4)
    game = user.game(game_id)
    assert game["state"] == "winner"
    assert drawn == {(c["row"], c["col"]): c["value"] for c in game["board"]["cells"][1:]}
    again = ok(user.move(game_id, "click", 3, 4))
    assert (again["was_clicked"], again["neighbors"]) == (True, [])


def test_marks_are_set_kept_and_cleared(user, game_on):
    game_id = game_on(ROWS)
    for action, state in [("mark", "marked"), ("question", "disputed"), ("to_click", "unclicked")]:
        cell = {"row": 0, "col": 3, "value": None, "state": state}
        for _ in range(2):
            reply = ok(user.get(f"/game/{game_id}/{action}/row/0/col/3"))
            assert reply == {"cell": cell, "state": "playing", "timer": 0}
        assert user.game(game_id)["board"]["cells"][3] == cell


def test_boards_that_differ_only_under_cover_give_the_same_replies(user, game_on):
    def replies(rows):
        game_id = game_on(rows)
        moves = [("mark", 0, 0), ("click", 1, 1), ("click", 0, 0), ("click", 1, 2), ("mark", 0, 4)]
        moves += [("click", 0, 4), ("question", 2, 4), ("to_click", 1, 4)]
        seen = [ok(user.move(game_id, *move)) for move in moves]
        return seen, user.game(game_id)["board"], ok(user.get("/game/history"))[0] | {"id": 0}

    assert replies(ROWS) == replies(ROWS[::-1])


def test_a_lost_game_shows_its_mines_and_never_changes(user, game_on, clock):
    game_id = game_on(ROWS)
    clock.now += 12_900
    click = ok(user.move(game_id, "click", 0, 3))
    assert (click["cell"]["value"], click["state"], click["timer"]) == (-1, "loser", 12)
    ended = user.game(game_id)
    assert [cell["value"] for cell in ended["board"]["cells"]].count(-1) == 4
    clock.now += 2 * DAY
    assert flood(user, game_id, 0, 0) == {(0, 0): 0}
    for action in ("mark", "question", "to_click"):
        ok(user.move(game_id, action, 0, 3)), ok(user.move(game_id, action, 1, 1))
    assert user.game(game_id) == ended


def test_a_game_unfinished_after_a_day_is_lost(user, clock):
    game_id = user.new_game()
    clock.now += DAY - 1
    assert user.game(game_id)["state"] == "playing"
    clock.now += 5_000
    ended = user.game(game_id)
    assert (ended["state"], ended["timer"]) == ("loser", 86_400)
    assert ok(user.move(game_id, "click", 4, 4))["state"] == "loser"
    assert user.game(game_id) == ended


def test_history_is_paged_private_and_unranked(user, http, clock):
    ids = [user.new_game(2, 2, 3) for _ in range(32)]
    clock.now += 12_000
    ok(user.move(ids[0], "click", 0, 0))
    assert [game["id"] for game in ok(user.get("/game/history"))] == ids[:1:-1]
    past = {
        "date": "12/03/2031",
        "duration": "12 sec.",
        "board": {"rows": 2, "columns": 2, "mines": 3},
    }
    assert ok(user.get("/game/history", offset=30)) == [
        past | {"id": ids[1], "status": "playing"},
        past | {"id": ids[0], "status": "winner"},
    ]
    assert (ok(user.get("/me"))["games_played"], ok(user.get("/leaderboards/xp"))["total"]) == (
        0,
        0,
    )

    other = ClassicUser(http, "bo@example.org")
    assert ok(other.get("/game/history")) == []
    for reply in (other.get(f"/game/{ids[1]}"), other.move(ids[1], "click", 0, 0)):
        assert ok(reply, 404) == ok(other.get("/game/999"), 404)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_large_boards_are_counted_by_their_size(start_app):
    user = ClassicUser(start_app(work_rate="1100/hour"))
    large = user.new_game(100, 100, 2000)
    assert len(user.game(large)["board"]["cells"]) == 10_000
    for path in (f"/game/{large}", "/game/reset/100/100/1"):
        assert user.get(path).status_code == 429
    ok(user.move(large, "click", 0, 0))
    expert = user.game(user.new_game(16, 30, 99))
    assert [game["id"] for game in ok(user.get("/game/history"))] == [expert["id"], large]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("use_case", "path"),
    [
        ("start", "/game/reset/100/100/1"),
        ("show", "/game/{}"),
        ("click", "/game/{}/click/row/0/col/0"),
        ("mark", "/game/{}/mark/row/0/col/0"),
    ],
)
def test_no_ranked_game_queues_behind_classic_work(ada, monkeypatch, use_case, path):
    path = path.format(ok(ada.post("/game/reset/100/100/1"), 201)["game"]["id"])
    threads, go_on, real = set(), threading.Event(), getattr(games, use_case)

    def held_up(*arguments):
        threads.add(threading.current_thread())
        assert go_on.wait(PATIENCE_SECONDS)
        return real(*arguments)

    monkeypatch.setattr(games, use_case, held_up)
    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(ada.get, path) for _ in range(3)]
        assert ada.win()["timed"]
        go_on.set()
    assert all(reply.result().is_success for reply in waiting)
    assert len(threads) == 1


@pytest.mark.slow
def test_fifty_parallel_clicks_lose_no_move(user, game_on):
    game_id = game_on(["." * 51, "*" * 51])
    replies = in_parallel(lambda col: ok(user.move(game_id, "click", 0, col)), range(50))
    assert not any(reply["was_clicked"] for reply in replies)
    states = [cell["state"] for cell in user.game(game_id)["board"]["cells"]]
    assert states == ["clicked"] * 50 + ["unclicked"] * 52

    replies = in_parallel(lambda _: ok(user.move(game_id, "click", 0, 50)), range(20))
    assert [reply["was_clicked"] for reply in replies].count(False) == 1

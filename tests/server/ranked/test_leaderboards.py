import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from engine import LEVELS, RULES_VERSION, Board, Game, Move, generate
from server.accounts import players
from server.storage import standings
from server.storage.standings import Standing, band_of
from server.storage.tables import games
from tests.server.clients import DAY, FIRST, Caller, in_parallel, ok, refusal


def times(caller, **query):
    board = ok(caller.get("/leaderboards/time", **{"level": "beginner", **query}))
    return [(entry["name"], entry["time_ms"]) for entry in board["entries"]]


def test_a_board_holds_each_players_best_and_a_tie_goes_to_the_first(ada, join, http):
    bo, cy = join("Bo"), join("Cy")
    ada.win(9_000), cy.win(7_000), bo.win(7_000), cy.win(7_000), ada.win(8_000), ada.win(8_500)
    assert times(ada) == [("Cy", 7_000), ("Bo", 7_000), ("Ada", 8_000)]

    page = ok(ada.get("/leaderboards/time", level="beginner", offset=1, limit=1))
    assert [(entry["rank"], entry["name"]) for entry in page["entries"]] == [(2, "Bo")]
    assert (page["me"]["rank"], page["me"]["player_id"], page["total"]) == (3, ada.id, 3)
    assert times(ada, offset=3) == []
    assert ok(http.get("/api/leaderboards/time?level=beginner"))["me"] is None
    assert len(times(Caller(http, "a stale key"))) == 3
    assert refusal(ada.get("/leaderboards/time", level="custom")) == (422, "invalid_request")


def test_an_entry_gives_its_games_date_3bv_and_speed_over_the_ranked_time(ada, join, clock):
    faster, slower = join("Bo").start(), ada.start()
    clock.now += 8_000
    ok(faster.submit(faster.winning_log(8_000)))
    clock.now += 2_500
    assert ok(slower.submit(slower.winning_log(7_000)))["time_ms"] == 10_000
    for no_flags in (False, True):
        page = ok(ada.get("/leaderboards/time", level="beginner", limit=1, no_flags=no_flags))
        assert [
            (entry["achieved_at"], entry["bbbv"], entry["bbbv_per_second"])
            for entry in (*page["entries"], page["me"])
        ] == [
            (clock.now - 2_500, faster.bbbv, faster.bbbv / 8),
            (clock.now, slower.bbbv, slower.bbbv / 10),
        ]


def test_a_time_of_zero_has_no_speed(ada, services):
    verdict = ada.win()
    with services.database.transaction() as connection:
        connection.execute(update(games).values(time_ms=0))
        standings.rebuild(connection, ada.id, services.clock())
    [entry] = ok(ada.get("/leaderboards/time", level="beginner"))["entries"]
    assert (entry["time_ms"], entry["bbbv"], entry["bbbv_per_second"]) == (0, verdict["bbbv"], None)


def test_a_damaged_verdict_does_not_take_its_page_down(ada, join, services):
    damaged, whole = ada.win(7_000), join("Bo").win(8_000)
    with services.database.write() as connection:
        connection.execute(
            update(games).where(games.c.id == damaged["game_id"]).values(verdict="{")
        )
    entries = ok(ada.get("/leaderboards/time", level="beginner"))["entries"]
    assert [(entry["bbbv"], entry["bbbv_per_second"]) for entry in entries] == [
        (None, None),
        (whole["bbbv"], whole["bbbv"] / 8),
    ]


def test_levels_inputs_and_no_guess_have_boards_of_their_own(ada):
    ada.win(9_000)
    ada.win(8_000, input="touch")
    ada.win(7_000, no_guess=True)
    ada.win(40_000, "intermediate")
    assert times(ada) == times(ada, input="touch") == [("Ada", 8_000)]
    assert times(ada, input="mouse") == [("Ada", 9_000)]
    assert times(ada, input="keyboard") == times(ada, level="expert") == []
    assert times(ada, no_guess=1) == [("Ada", 7_000)]
    assert times(ada, level="intermediate") == [("Ada", 40_000)]


def test_days_and_weeks_start_afresh(ada, clock):
    def bests():
        return [dict(times(ada, period=period)).get("Ada") for period in ("all", "week", "today")]

    clock.set("2031-03-16T23:00Z")  # a Sunday
    ada.win(7_000)
    assert bests() == [7_000, 7_000, 7_000]
    clock.now += DAY
    assert bests() == [7_000, None, None]
    ada.win(8_000)
    clock.now += DAY
    ada.win(9_000)
    assert bests() == [7_000, 8_000, 9_000]


def test_parallel_players_all_get_their_place(join, clock):
    everyone = [join(f"P{number}") for number in range(8)]
    started = [player.start() for player in everyone * 3]
    clock.now += 10_000
    in_parallel(lambda n: ok(started[n].submit(started[n].winning_log(10_500 - 40 * n))), range(24))
    assert [name for name, _ in times(everyone[0])] == [f"P{n}" for n in reversed(range(8))]
    for player in everyone:
        board = ok(player.get("/leaderboards/xp"))
        assert board["entries"][board["me"]["rank"] - 1] == board["me"]
        assert (board["total"], board["me"]["xp"]) == (8, player.me()["xp"])
    assert board["entries"] == sorted(board["entries"], key=lambda entry: -entry["xp"])


@given(st.integers(-(10**7), 10**7), st.integers(0, 10**5))
def test_bands_keep_the_order_of_scores(score, more):
    assert band_of(band_of(score)) == band_of(score) <= score
    assert band_of(score) <= band_of(score + more)


def test_ranks_and_pages_agree_with_plain_sorting(services):
    chance, held = random.Random(7), {}
    with services.database.transaction() as connection:
        ids = [players.create(connection, f"{n:03}", f"P{n}", 0, tz="UTC").id for n in range(90)]
        for player in chance.choices(ids, k=300):
            score = chance.choice([-1, 1]) * chance.choice([127, 250, 30_000]) + chance.randrange(9)
            after = {"b": Standing(score, chance.randrange(3))} if chance.random() < 0.9 else {}
            standings.change(connection, player, standings.of_player(connection, player), after)
            held[player] = after.get("b")
        order = sorted(filter(held.get, held), key=lambda player: (held[player][:2], player))
        assert standings.size(connection, "b") == len(order)
        for offset, player in enumerate(order):
            assert standings.rank(connection, "b", player, held[player]) == offset + 1
            page = standings.page(connection, "b", offset, 5)
            assert [row.player_id for row in page] == order[offset : offset + 5]


def test_anyone_can_replay_a_listed_time(ada, http):
    ada.win(40_000, "intermediate", no_guess=True, input="keyboard")
    [entry] = ok(ada.get("/leaderboards/time", level="intermediate", no_guess=1))["entries"]
    replay = ok(http.get(f"/api/replays/{entry['game_id']}"))
    expected = {"name": "Ada", "time_ms": 40_000, "input": "keyboard", "width": 16, "mines": 40}
    assert (expected | {"rules_version": RULES_VERSION}).items() <= replay.items()
    board = Board.from_rows(replay["board"])
    spec = replace(LEVELS[replay["level"]], no_guess=replay["no_guess"])
    assert board == generate(spec, bytes.fromhex(replay["seed"]), *FIRST)
    assert Game(board, [Move(**move) for move in replay["moves"]]).status == "won"


def test_no_one_can_replay_an_unfinished_game(ada, moderator):
    for game_id in (ada.deal()["id"], ada.start().id):
        for caller in (ada, moderator):
            assert refusal(caller.get(f"/replays/{game_id}")) == (404, "not_found")

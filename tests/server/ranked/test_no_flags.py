import pytest

from server.ranked.housekeeping import delete_stale
from tests.server.clients import DAY, FIRST, Caller, ok, refusal
from tests.server.no_flags import no_flags_times, win_with_marks
from tests.server.ranked.test_leaderboards import times


@pytest.mark.parametrize(
    ("kinds", "cell", "counts"),
    [
        ([], None, True),
        (["question", "clear"], None, True),
        (["flag", "chord"], FIRST, True),
        (["flag"], None, False),
        (["flag", "clear"], None, False),
        (["question", "flag", "question"], None, False),
    ],
)
def test_only_a_flag_that_was_placed_keeps_a_win_off_the_board(ada, kinds, cell, counts):
    win_with_marks(ada, 9_000, *kinds, cell=cell)
    assert times(ada) == [("Ada", 9_000)]
    assert no_flags_times(ada) == ([("Ada", 9_000)] if counts else [])


def test_a_flag_after_the_deciding_move_does_not_count(ada, clock):
    game = ada.start()
    clock.now += 9_000
    x, y = game.mine
    ok(game.submit([*game.winning_log(9_000), {"t": 9_000, "kind": "flag", "x": x, "y": y}]))
    assert no_flags_times(ada) == [("Ada", 9_000)]


def test_the_verdict_is_about_the_ordinary_board(ada, join):
    win_with_marks(join("Bo"), 5_000, "flag")
    win_with_marks(ada, 6_000, "flag")
    verdict = ada.win(9_000)
    assert (verdict["rank"], verdict["best_ms"]) == (2, 6_000)
    assert not verdict["personal_best"] and not verdict["first_rank"]
    assert no_flags_times(ada) == [("Ada", 9_000)]
    assert times(ada) == [("Bo", 5_000), ("Ada", 6_000)]


def test_no_flags_combines_with_the_other_filters(ada, clock):
    ada.win(6_000)
    clock.now += 7 * DAY
    ada.win(7_000, input="touch")
    clock.now += DAY
    ada.win(8_000), ada.win(9_000, no_guess=True), ada.win(40_000, "intermediate")
    win_with_marks(ada, 5_000, "flag", input="keyboard")
    for query, best in [
        ({}, 6_000),
        ({"period": "week"}, 7_000),
        ({"period": "today"}, 8_000),
        ({"input": "touch"}, 7_000),
        ({"period": "week", "input": "mouse"}, 8_000),
        ({"no_guess": 1}, 9_000),
        ({"level": "intermediate"}, 40_000),
    ]:
        assert no_flags_times(ada, **query) == [("Ada", best)], query
    assert no_flags_times(ada, input="keyboard") == []


def test_moderation_and_deletion_reach_the_no_flags_boards(ada, join, moderator):
    def after(path):
        ok(moderator.post(f"/admin/{path}"))
        assert no_flags_times(ada, period="today", input="mouse") == no_flags_times(ada)
        return no_flags_times(ada)

    join("Bo").win(8_000)
    win_with_marks(ada, 7_500, "flag")
    best, _ = ada.win(7_000)["game_id"], ada.win(9_000)
    assert after(f"scores/{best}/remove") == [("Bo", 8_000), ("Ada", 9_000)]
    assert after(f"scores/{best}/restore") == [("Ada", 7_000), ("Bo", 8_000)]
    assert after(f"players/{ada.id}/ban") == [("Bo", 8_000)]
    assert after(f"players/{ada.id}/unban") == [("Ada", 7_000), ("Bo", 8_000)]
    assert ada.send("DELETE", "/me").status_code == 204
    assert no_flags_times(moderator) == [("Bo", 8_000)]


def test_a_held_time_waits_for_approval(ada, moderator, start_app):
    ada.http = start_app(hold_under_ms="6000,6000,6000")
    flagged, flagless = win_with_marks(ada, 4_000, "flag"), ada.win(5_000)
    for verdict, expected in ((flagged, []), (flagless, [("Ada", 5_000)])):
        assert no_flags_times(ada) == []
        ok(moderator.post(f"/admin/scores/{verdict['game_id']}/approve"))
        assert no_flags_times(ada) == expected


def test_a_page_gives_the_callers_rank_and_a_replay_of_their_slower_win(ada, join, services, clock):
    join("Bo").win(7_000), join("Cy").win(8_000)
    best = ada.win(9_000)["game_id"]
    win_with_marks(ada, 5_000, "flag")
    clock.now += 400 * DAY
    delete_stale(services)
    ok(ada.send("PATCH", "/me", {"name": "Ida"}))
    page = ok(ada.get("/leaderboards/time", level="beginner", no_flags="true", offset=1, limit=1))
    assert [(entry["rank"], entry["name"]) for entry in page["entries"]] == [(2, "Cy")]
    assert (page["total"], page["me"]["rank"], page["me"]["name"]) == (3, 3, "Ida")
    assert page["me"]["game_id"] == best
    assert ok(Caller(ada.http, "").get(f"/replays/{best}"))["time_ms"] == 9_000


def test_xp_has_no_board_without_flags(ada):
    ada.win()
    assert refusal(ada.get("/leaderboards/xp", no_flags="true")) == (422, "invalid_request")
    assert ok(ada.get("/leaderboards/xp", no_flags="false"))["total"] == 1

"""Sorting and filtering the history."""

from datetime import datetime

import pytest

from tests.ui.logs import LOG
from ui.records.history.listing import COLUMNS, Arrangement, Listing
from ui.records.record import NAMELESS, OWN, level_order, record_of

MODEL = record_of("", LOG, mode="expert", source="random", ended=0)
FROM_FILE = {"mode": "imported", "source": "imported"}


def game(game_id, *moment, **facts):
    return MODEL._replace(id=game_id, ended=int(datetime(*moment).timestamp() * 1000), **facts)


GAMES = [
    game("a", 2020, 12, 31, 23, 59, 59, outcome="won", time_ms=40_000, name="kamil", **FROM_FILE),
    game("b", 2021, 1, 1, outcome="won", time_ms=55_000, name="kamil", **FROM_FILE),
    game("c", 2021, 5, 1, time_ms=0, used_flags=False, **FROM_FILE),
    game("d", 2021, 6, 1, outcome="won", time_ms=50_000, name="Zeki", **FROM_FILE),
    game("e", 2021, 7, 1, outcome="won", time_ms=3000, mode="beginner", mines=10),
    game("f", 2027, 1, 1, time_ms=55_000, ranked_id="1"),
]


@pytest.fixture
def asked():
    return Arrangement()


def listed(asked, games=GAMES):
    return Listing.of(games).arranged(asked, set())


def shown(asked, games=GAMES):
    return "".join(record.id for record in listed(asked, games).rows)


def test_the_best_expert_game_of_a_year_is_two_filters_and_a_sort_away(asked):
    assert shown(asked) == "fedcba"
    for name, value in {"level": "expert", "year": "2021"}.items():
        asked.filter(name, value)
    asked.sort_by("time")
    assert shown(asked) == "dbc"
    asked.filter("year", "")
    assert shown(asked) == "adbcf"


@pytest.mark.parametrize(
    ("name", "value", "games"),
    [
        ("player", "kamil", "ba"),
        ("player", OWN, "fe"),
        ("player", NAMELESS, "c"),
        ("source", "ranked", "f"),
        ("source", "imported", "dcba"),
        ("flags", "none", "c"),
        ("year", "2020", "a"),
    ],
)
def test_a_filter_keeps_only_its_games(asked, name, value, games):
    assert value in listed(asked).options[name]
    asked.filter(name, value)
    assert shown(asked) == games


def test_a_column_starts_with_its_best_win_and_equal_games_stay_newest_first(asked):
    asked.sort_by("speed")
    assert shown(asked) == "eadbfc"
    asked.sort_by("speed")
    assert shown(asked) == "bdaecf"
    asked.sort_by("player")
    assert shown(asked) == "fecbad"


@pytest.mark.parametrize("column", COLUMNS)
def test_every_column_sorts_every_kind_of_game(asked, column):
    asked.sort_by(column)
    assert sorted(shown(asked)) == list("abcdef")


@pytest.mark.parametrize("column", ["time", "speed", "efficiency"])
def test_practice_and_games_played_on_after_a_loss_never_sort_among_whole_wins(asked, column):
    quick = {"outcome": "won", "time_ms": 1, "left": 1, "continued": True}
    parts = [game("p", 2028, 1, 1, source="practice", **quick), game("t", 2028, 1, 2, **quick)]
    for _ in range(2):
        asked.sort_by(column)
        order = shown(asked, GAMES + parts)
        assert (order[4], order[-1]) == ("t", "p")


def test_a_filter_outlasts_new_games_but_not_the_last_game_that_fits_it(asked):
    asked.filter("player", "Zeki")
    assert shown(asked, GAMES[1:]) == "d"
    assert (shown(asked, GAMES[4:]), asked.filters) == ("fe", {})


def test_a_game_that_is_deleted_keeps_its_row_but_is_not_counted(asked):
    records = listed(asked).with_those_deleted(GAMES[:2] + GAMES[3:], {"c"})
    after = listed(asked, records).less({"c"})
    assert (records, len(after.rows), len(after.standing)) == (GAMES, 6, 5)


def test_levels_are_offered_from_the_easiest_and_custom_sizes_last():
    levels = ["beginner", "beginner-noguess", "intermediate", "expert", "10x10x10", "daily"]
    assert sorted(sorted(levels), key=level_order) == levels

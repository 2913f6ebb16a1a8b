"""What processes of an older release do to the database while an upgrade is under way."""

import pytest
from sqlalchemy import insert, select, update

from engine import Move
from server.ranked.housekeeping import tidy
from server.ranked.verification import pack
from server.storage import standings
from server.storage.tables import audit_log, games
from tests.server.clients import FIRST, ok
from tests.server.no_flags import no_flags_times, stored_boards, win_with_marks


def leave_the_no_flags_boards(connection, player):
    before = standings.held_by(connection, player.id)
    after = {board: place for board, place in before.items() if not board.endswith("/no_flags")}
    standings.change(connection, player.id, before, after)


def as_if_an_older_release_recorded_the_wins(services, *players):
    with services.database.transaction() as connection:
        connection.execute(update(games).values(no_flags=None))
        for player in players:
            leave_the_no_flags_boards(connection, player)


def as_if_an_older_release_unbanned(services, player):
    entry = {"at": 0, "action": "unban", "player_id": player.id, "player_name": "Someone"}
    with services.database.transaction() as connection:
        leave_the_no_flags_boards(connection, player)
        connection.execute(insert(audit_log), entry)


def test_its_wins_join_the_no_flags_boards(ada, join, services):
    bo = join("Bo")
    win_with_marks(ada, 6_000, "flag")
    ada.win(9_000), win_with_marks(bo, 8_000, "flag", cell=FIRST)
    expected = stored_boards(services.database)
    as_if_an_older_release_recorded_the_wins(services, ada, bo)
    assert no_flags_times(ada) == []

    tidy(services)
    assert no_flags_times(ada) == [("Bo", 8_000), ("Ada", 9_000)]
    assert stored_boards(services.database) == expected


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": b""},
        {"moves": b"\0"},
        {"moves": b"\xff" * 7},
        {"moves": pack([Move(0, "open", 200, 0)])},
        {"mine_mask": None},
        {"level": "custom"},
    ],
)
def test_a_damaged_game_does_not_hold_up_the_rest(damage, ada, services):
    damaged, _ = ada.win(6_000)["game_id"], ada.win(9_000)
    with services.database.write() as connection:
        connection.execute(update(games).where(games.c.id == damaged).values(damage))
    as_if_an_older_release_recorded_the_wins(services, ada)
    tidy(services)
    assert no_flags_times(ada) == [("Ada", 9_000)]


def test_a_player_whom_it_moderated_returns_to_the_no_flags_boards(ada, join, services):
    gone = join("Bo")
    ada.win(7_000), gone.win(6_000)
    for player in (gone, ada):
        as_if_an_older_release_unbanned(services, player)
    assert gone.send("DELETE", "/me").status_code == 204
    ada.win(9_000)
    assert no_flags_times(ada) == [("Ada", 9_000)]

    tidy(services)
    assert no_flags_times(ada) == [("Ada", 7_000)]


def test_this_release_leaves_nothing_to_catch_up_on(ada, moderator, services):
    ada.win(), win_with_marks(ada, 6_000, "flag")
    ok(moderator.post(f"/admin/players/{ada.id}/ban"))
    with services.database.read() as connection:
        marks = select(games.c.no_flags).where(games.c.moves.is_not(None))
        assert set(connection.scalars(marks)) == {True, False}
        assert set(connection.scalars(select(audit_log.c.needs_rebuild))) == {False}

"""Wins with marks in them, and the boards that they lead to."""

from sqlalchemy import select

from server.storage.tables import score_bands, standings
from tests.server.clients import ok


def win_with_marks(player, time_ms, *kinds, cell=None, **more):
    """The marks go on a mine, unless given a cell, straight after the opening."""
    game = player.start()
    x, y = cell or game.mine
    first, *rest = game.winning_log(time_ms)
    marks = [{"t": 0, "kind": kind, "x": x, "y": y} for kind in kinds]
    player.clock.now += time_ms
    return ok(game.submit([first, *marks, *rest], **more))


def no_flags_times(caller, **query):
    """Names and times, once the ranks, the total and the caller's own entry are seen to agree."""
    board = ok(caller.get("/leaderboards/time", **{"level": "beginner", "no_flags": 1, **query}))
    entries = board["entries"]
    assert [entry["rank"] for entry in entries] == list(range(1, board["total"] + 1))
    assert board["me"] in [None, *entries]
    return [(entry["name"], entry["time_ms"]) for entry in entries]


def stored_boards(database):
    with database.read() as connection:
        bands = select(score_bands).where(score_bands.c.players != 0)
        return set(connection.execute(select(standings))), set(connection.execute(bands))

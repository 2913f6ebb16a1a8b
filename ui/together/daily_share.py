"""A solved daily board in three lines that tell nothing of any cell."""

from collections.abc import Callable
from functools import reduce

from engine import measure
from ui.game.boards.daily import daily_number
from ui.game.log import Log
from ui.kit.translation import Message
from ui.records.finished_game import FinishedGame

_STRETCHES = 10
_MINE, _QUICK, _SLOW, _STUCK = "💥", "🟩", "🟨", "🟧"


def daily_share(
    game: FinishedGame, day: str, duration: Callable[[int], str], date: Callable[[str], str]
) -> Message:
    """The board's name, the result with all that eased it, and the pace."""
    record, number = game.record, daily_number(day)
    notes = {
        "daily.share.clean": not (record.mines_hit or record.eased),
        "daily.share.mines": record.mines_hit,
        "daily.share.helped": record.assisted,
        "daily.share.second_try": record.second_try,
        "daily.share.pieced_together": record.pieced_together,
    }
    result = reduce(
        lambda first, second: Message("daily.share.and", {"first": first, "second": second}),
        (Message(key, {"count": record.mines_hit}) for key, holds in notes.items() if holds),
        Message("daily.share.time", {"time": duration(record.time_ms)}),
    )
    name = f"#{number}" if number > 0 else date(day)
    return Message("daily.share", {"name": name, "result": result, "pace": pace_strip(game.log)})


def pace_strip(log: Log) -> str:
    """A square for each tenth of the work after the opening, by how long it took in this game."""
    game, metrics = log.game_before(1), measure(log.board)
    given, clock = metrics.solved(game.opened), 0
    spent, with_mine = [0] * _STRETCHES, set()
    for move in log.moves[1:]:
        done, exploded = metrics.solved(game.opened) - given, game.exploded
        stretch = min(_STRETCHES - 1, done * _STRETCHES // max(1, metrics.bbbv - given))
        game.apply(move)
        spent[stretch] += move.t - clock
        clock = move.t
        if game.exploded != exploded:
            with_mine.add(stretch)
    usual = clock / _STRETCHES
    return "".join(
        _MINE if stretch in with_mine else _square(ms, usual) for stretch, ms in enumerate(spent)
    )


def _square(spent_ms: int, usual_ms: float) -> str:
    if spent_ms > 2 * usual_ms:
        return _STUCK
    return _SLOW if spent_ms > 1.2 * usual_ms else _QUICK

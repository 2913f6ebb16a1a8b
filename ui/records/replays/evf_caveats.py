"""What a game loses on its way into an EVF file, found by writing the file and reading it back."""

from typing import NamedTuple

from engine.formats import read
from ui.records.finished_game import FinishedGame
from ui.records.replays.replay_files import as_evf, imported_game


class Caveats(NamedTuple):
    # The keys of sentences.
    notes: list[str]
    # By name, each number that differs: the game's, and the file's.
    numbers: dict[str, tuple[float | None, float | None]]


def evf_caveats(game: FinishedGame) -> Caveats:
    """Raises FormatError for a game that the format cannot hold."""
    copy = imported_game(read(as_evf(game, "")), game.record.game_id, game.record.ended)
    if game.record.mines_hit:
        # The file holds only a part of the game, so there is nothing to compare.
        return Caveats(["export.ends_at_mine"], {})
    here, there = _numbers(game), _numbers(copy)
    notes = {
        "export.no_questions": any(move.kind == "question" for move in game.log.moves),
        "export.no_path": not game.trace.path and bool(copy.trace.path),
    }
    if not game.trace.path:
        del here["path"]
    return Caveats(
        [key for key, holds in notes.items() if holds],
        {name: (value, there[name]) for name, value in here.items() if value != there[name]},
    )


def _numbers(game: FinishedGame) -> dict[str, float | None]:
    """All that the moves decide, as finely as the screens show it."""
    record = game.record
    return {
        "time": record.time_ms // 10 * 10,
        "bbbv_solved": record.bbbv_solved,
        "speed": _rounded(record.speed, 2),
        "efficiency": _rounded(record.efficiency, 2),
        "left": record.left,
        "right": record.right,
        "double": record.double,
        "wasted": record.wasted,
        "flags": record.used_flags,
        "path": _rounded(game.trace.length, 1),
    }


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)

"""A replay file as a game in the history."""

from hashlib import sha256

from engine.formats import FormatError, Replay
from engine.generation import FIRST_RULES
from ui.game.kinds import IMPORTED
from ui.game.log import Log
from ui.kit.translation import Message
from ui.records.record import Record, record_of


def format_message(error: FormatError) -> Message:
    return Message(f"file.{error.code}", error.values)


def imported_game(replay: Replay, player: str, now: int) -> tuple[Record, Log]:
    """Its game's id comes from its content, so importing it again adds nothing."""
    log = Log(replay.board, list(replay.moves))
    game_id = "i" + sha256(f"{player} {log.to_json(FIRST_RULES)}".encode()).hexdigest()[:18]
    facts = {"mode": IMPORTED.mode, "source": IMPORTED.source, "player": player, "ended": now}
    record = record_of(game_id, log, name=replay.player or None, **facts)
    # A file that stops short of the game's end may run on after its last move.
    return record._replace(time_ms=replay.time_ms or 0).named_by_content(), log

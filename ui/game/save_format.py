"""A game in progress as JSON, and back. See docs/storage.md."""

import json
import math
from collections import Counter
from typing import Any

from engine import RULES_VERSION, Board, Move, Spec
from ui.game.clock import Clock
from ui.game.play import Play, Ticket
from ui.game.setup import Setup, spec_to_json
from ui.kit.device import TimeSource

VERSION = 1


def restore(
    play_id: str, setup: Setup, parts: dict[str, str], time: TimeSource
) -> tuple[Play, int]:
    """A game and when it was saved. Raises one of `UNREADABLE` if its parts make no sense."""
    header, state = json.loads(parts["game"]), json.loads(parts["state"])
    if header["version"] != VERSION or header["rules"] != RULES_VERSION:
        raise ValueError("a save of an unknown version")
    spec, board = Spec(**header["spec"]), Board.from_rows(header["rows"])
    if (spec.width, spec.height, spec.mines) != (board.width, board.height, board.mines):
        raise ValueError("the board is not of its spec")

    play = Play(play_id, setup._replace(spec=spec), Clock(time))
    play.seed = header["seed"] and bytes.fromhex(header["seed"])
    play.ticket = header["ticket"] and Ticket(*header["ticket"])
    play.given = int(header["given"])
    play.assisted = bool(header["assisted"])
    play.continued = bool(header["continued"])
    play.begin(board, _moves(parts))
    play.devices = Counter({name: int(count) for name, count in state["devices"].items()})
    if state["view"]:
        zoom, x, y = (number for number in state["view"] if math.isfinite(number))
        play.view = zoom, x, y

    elapsed, saved_at = int(state["elapsed"]), int(state["saved_at"])
    if play.status == "playing":
        play.clock.stop(at=max(elapsed, play.clock.elapsed))
        play.paused = "request" if state["paused"] else None
        if play.kind.refereed:
            play.clock.catch_up((elapsed, saved_at))
    return play, saved_at


def header_of(play: Play) -> dict[str, Any]:
    return {
        "version": VERSION,
        "rules": RULES_VERSION,
        "spec": spec_to_json(play.setup.spec),
        "seed": play.seed and play.seed.hex(),
        "rows": play.log.board.rows(),
        "given": play.given,
        "ticket": play.ticket,
        "assisted": play.assisted,
        "continued": play.continued,
    }


def state_of(play: Play) -> dict[str, Any]:
    elapsed, now = play.clock.reading()
    return {
        "elapsed": elapsed,
        "saved_at": now,
        "paused": play.paused == "request",
        "view": play.view,
        "devices": play.devices,
    }


def _moves(parts: dict[str, str]) -> list[Move]:
    moves: list[Move] = []
    latest = 0
    for part, value in parts.items():
        if part.startswith("move/"):
            if int(part.split("/")[1]) > len(moves):
                raise ValueError("a move is missing")
            t, kind, x, y = json.loads(value)
            # Two tabs' clocks differ a little, and a log's times may never go back.
            latest = max(latest, int(t))
            moves.append(Move(latest, kind, x, y))
    if not moves:
        raise ValueError("a save without its opening")
    return moves

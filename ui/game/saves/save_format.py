"""A game in progress as stored parts, and back. See docs/storage.md."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_

from engine import RULES_VERSIONS, Board, Game, Move, Spec
from engine.grid import Mask
from ui.controls.intents import INPUT_DEVICES
from ui.game.boards.setup import Setup, spec_to_json
from ui.game.clock import Clock
from ui.game.play import Origin, Play, Ticket
from ui.game.saves.replacements import Reach, Replacement
from ui.game.saves.stored_setup import guessed_setup, setup_from_json, setup_to_json
from ui.game.screen_state import ScreenState
from ui.kit.dates import checked_time
from ui.kit.device import TimeSource
from ui.storage import keys
from ui.storage.database import Facts, compact_json

# A tab that is still open sets aside a version that it does not know, so prefer adding a field.
VERSION = 1
_MOST_GIVEN = 1_000_000

HEADER, STATE, HELPED, RIVAL, MOVE, PATH = "game", "state", "helped", "race", "move/", "path/"


class Save:
    """One game's parts. It and `restore` raise one of `UNREADABLE` if they make no sense."""

    def __init__(self, slot: str, game_id: str, parts: Mapping[str, str]) -> None:
        self.slot, self.id = slot, game_id
        self._header, self._state = json.loads(parts[HEADER]), json.loads(parts[STATE])
        if self._header["version"] != VERSION or self._header["rules"] not in RULES_VERSIONS:
            raise ValueError("a save of an unknown version")
        self.moves = distinct_moves(parts)
        if not self.moves or _index_of(next(iter(self.moves))) != 0:
            raise ValueError("a save without its opening")
        self.own_moves = len(self.moves) - int(self._header["given"])
        if not 0 <= self._header["given"] <= _MOST_GIVEN:
            raise ValueError("a save that was given more moves than any game has")
        self._played = checked_time(self._state["elapsed"])
        # The stored penalty is only for showing. A restored game works it out from its moves.
        self.elapsed = self._played + checked_time(self._state.get("penalty", 0))
        self.saved_at = checked_time(self._state["saved_at"])
        self.assisted = bool(self._header["assisted"]) or HELPED in parts
        self.ticket = None
        if self._header["ticket"] and not self.assisted:
            self.ticket = Ticket(*map(str, self._header["ticket"]))
        self._seed = self._header["seed"] and bytes.fromhex(self._header["seed"])
        self.stretches = [text for part, text in parts.items() if part.startswith(PATH)]
        self._board = Board.from_rows(self._header["rows"])
        self.setup = self._read_setup(parts.get(RIVAL) or None)
        # By key. The game has been replaced if there are any.
        self.replacements: dict[str, Replacement] = {}

    @property
    def folder(self) -> str:
        return keys.save_folder(self.slot, self.id)

    @property
    def begun(self) -> bool:
        """Whether it holds more than an opening that came with the board."""
        return self.own_moves > 0 or len(self.moves) > 1

    def restore(self, time: TimeSource) -> Play:
        header, state, board, spec = self._header, self._state, self._board, self.setup.spec
        if (spec.width, spec.height, spec.mines) != (board.width, board.height, board.mines):
            raise ValueError("the board is not of its spec")
        screen = ScreenState(stretches=self.stretches)
        if state["view"]:
            zoom, x, y = (number for number in state["view"] if math.isfinite(number))
            screen.view = zoom, x, y
        stored, is_mixed = _as_moves(self.moves, board), not _is_one_line(self.moves)
        given, continued = int(header["given"]), bool(header["continued"])
        origin = Origin(self._seed, header["rules"], given, continued, pieced_together=is_mixed)
        play = Play(self.id, self.setup, Clock(time), screen)
        moves = _merged(board, [*stored]) if is_mixed else (move for move, _ in stored)
        play.begin(board, origin, moves, self.ticket)
        if self.assisted:
            play.assist()
        devices = {d: int(n) for d, n in state["devices"].items() if d in INPUT_DEVICES}
        play.resume_from((self._played, self.saved_at), devices)
        screen.paused = "request" if state["paused"] and not play.over else None
        return play

    def _read_setup(self, race: str | None) -> Setup:
        header = self._header
        dealt = Setup(Spec(**header["spec"]), seed=self._seed, rules=header["rules"], race=race)
        if "setup" in header:
            setup = setup_from_json(header["setup"], dealt, self._board)
        else:
            _, _, x, y = json.loads(next(iter(self.moves.values())))
            setup = guessed_setup(self.slot, dealt, self._board, (x, y))
        if setup.slot != self.slot:
            raise ValueError("a save in another game's slot")
        return setup


def group_parts(facts: Mapping[str, str]) -> dict[tuple[str, str], Facts]:
    """The parts of each save, by its slot and its game's id."""
    saves: dict[tuple[str, str], Facts] = {}
    for key, value in facts.items():
        if key.startswith(keys.SAVES) and key.count("/") >= 3:
            _, slot, game_id, part = key.split("/", 3)
            saves.setdefault((slot, game_id), {})[part] = value
    return saves


def header_of(play: Play) -> str:
    return compact_json(
        {
            "version": VERSION,
            "rules": play.origin.rules,
            "spec": spec_to_json(play.setup.spec),
            "setup": setup_to_json(play.setup),
            "seed": play.origin.seed and play.origin.seed.hex(),
            "rows": play.log.board.rows(),
            "given": play.origin.given,
            "ticket": play.ticket,
            "assisted": play.assisted,
            "continued": play.origin.continued,
        }
    )


def state_of(play: Play) -> str:
    played, now = play.clock.reading()
    penalty = {"penalty": play.clock.penalty_ms} if play.mines_hit else {}
    return compact_json(
        {
            "elapsed": played,
            **penalty,
            "saved_at": now,
            "paused": play.screen.paused == "request",
            "view": play.screen.view,
            "devices": play.devices,
        }
    )


def name_moves(play: Play, first: int, earlier: Facts, tab: str) -> Facts:
    """The parts of the moves from number `first` on, which follow `earlier`.

    A move keeps its name wherever it is copied.
    """
    last_part = next(reversed(earlier), None)
    first_index = max(len(earlier), _index_of(last_part) + 1 if last_part else 0)
    return {
        f"{MOVE}{index:07}/{tab}": _move_json(play, number)
        for index, number in enumerate(range(first, len(play.moves)), first_index)
    }


def _move_json(play: Play, number: int) -> str:
    """A move names the mines that it hit, so that merging neither adds a penalty nor drops one."""
    hit = play.log.board.grid.cells(play.hits.get(number, 0))
    return compact_json([*play.moves[number], *hit])


def path_parts(stretches: Iterable[str]) -> Facts:
    """Each stretch of the mouse's path, named by its first sample."""
    return {PATH + "-".join(stretch.split(",", 3)[:3]): stretch for stretch in stretches}


def distinct_moves(parts: Mapping[str, str]) -> Facts:
    """The parts that hold moves, in order. One move may be under two tabs' names."""
    first_names: dict[tuple[int, str], str] = {}
    for part in sorted(parts):
        if part.startswith(MOVE):
            first_names.setdefault((_index_of(part), parts[part]), part)
    return {part: parts[part] for part in first_names.values()}


def reach_of(move_parts: Iterable[str]) -> Reach:
    """`move_parts` must be in order."""
    return {part.rpartition("/")[2]: _index_of(part) for part in move_parts}


def _index_of(part: str) -> int:
    return int(part.split("/")[1])


def _is_one_line(move_parts: Iterable[str]) -> bool:
    """False if moves were made unaware of each other, or if one of them was never stored."""
    return all(_index_of(part) == position for position, part in enumerate(move_parts))


def _as_moves(move_parts: Mapping[str, str], board: Board) -> Iterator[tuple[Move, Mask]]:
    """Each move, with the mines that it hit where it was made."""
    latest = 0
    # One call for all the moves is several times quicker, which matters in a long game.
    stored = json.loads(f"[{','.join(move_parts.values())}]")
    if len(stored) != len(move_parts):
        raise ValueError("a part that is not one move")
    for t, kind, x, y, *hit in stored:
        # Two clocks differ a little, and a log's times may never go back.
        latest = max(latest, checked_time(t))
        if not all(board.grid.contains(*cell) and board.is_mine(*cell) for cell in hit):
            raise ValueError("a hit where there is no mine")
        yield Move(latest, kind, x, y), board.grid.mask(hit)


def _merged(board: Board, stored: Sequence[tuple[Move, Mask]]) -> Iterator[Move]:
    """Moves that hit just the mines that were hit in the tabs.

    A move that hits others, such as a chord on another tab's flags, is left out. A mine that
    another tab's moves would spare is opened by itself.
    """
    game, all_hit = Game(board, plays_on=True), reduce(or_, (hit for _, hit in stored))
    for move, hit in stored:
        after = game.copy()
        after.apply(move)
        if after.status == "won":
            yield from _hitting(game, all_hit, move.t)
            yield move
            return
        if not after.exploded & ~(game.exploded | hit):
            game = after
            yield move
        yield from _hitting(game, hit, move.t)


def _hitting(game: Game, mines: Mask, t: int) -> Iterator[Move]:
    """Make and yield the moves that hit any of these mines that the game has not."""
    for cell in game.grid.cells(mines & ~game.exploded):
        for move in (Move(t, "clear", *cell), Move(t, "open", *cell)):
            game.apply(move)
            yield move

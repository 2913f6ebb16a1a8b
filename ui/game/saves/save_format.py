"""A game in progress as stored parts, and back. See docs/storage.md."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from engine import RULES_VERSIONS, Board, Game, Move, Spec
from ui.controls.intents import INPUT_DEVICES
from ui.game.boards.setup import Setup, spec_to_json
from ui.game.clock import Clock
from ui.game.kinds import DAILY, LINK, PRACTICE, RACE
from ui.game.play import Play, Ticket
from ui.game.saves.replacements import Reach, Replacement
from ui.kit.dates import checked_day, checked_time
from ui.kit.device import TimeSource
from ui.storage import keys
from ui.storage.database import Facts, compact_json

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
        self.elapsed = checked_time(self._state["elapsed"])
        self.saved_at = checked_time(self._state["saved_at"])
        self.assisted = bool(self._header["assisted"]) or HELPED in parts
        self.ticket = None
        if self._header["ticket"] and not self.assisted:
            self.ticket = Ticket(*map(str, self._header["ticket"]))
        self._seed = self._header["seed"] and bytes.fromhex(self._header["seed"])
        self._race = parts.get(RIVAL) or None
        self._stretches = [text for part, text in parts.items() if part.startswith(PATH)]
        self.setup = self._setup_for_slot()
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
        play = Play(self.id, self.setup, Clock(time))
        play.seed, play.rules, play.ticket = self._seed, header["rules"], self.ticket
        play.given, play.continued = int(header["given"]), bool(header["continued"])
        play.assisted = self.assisted
        moves, play.pieced_together = _as_moves(self.moves), not _is_one_line(self.moves)
        play.begin(board, _without_losses(board, moves) if play.pieced_together else moves)
        play.move_parts, play.moves_in_parts = dict(self.moves), len(play.moves)
        play.stretches, play.stretches_saved = list(self._stretches), len(self._stretches)
        play.replacements = list(self.replacements)
        play.devices = Counter(
            {d: int(n) for d, n in state["devices"].items() if d in INPUT_DEVICES}
        )
        if state["view"]:
            zoom, x, y = (number for number in state["view"] if math.isfinite(number))
            play.view = zoom, x, y
        if play.over:
            play.ended = self.saved_at
        else:
            play.clock.stop(at=max(self.elapsed, play.clock.elapsed))
            play.paused = "request" if state["paused"] else None
            if play.kind.refereed:
                play.clock.catch_up((self.elapsed, self.saved_at))
        return play

    @cached_property
    def _board(self) -> Board:
        return Board.from_rows(self._header["rows"])

    def _setup_for_slot(self) -> Setup:
        for setup in self._possible_setups():
            if setup.slot == self.slot:
                return setup
        raise ValueError("a save in another game's slot")

    def _possible_setups(self) -> Iterator[Setup]:
        """A save does not store its setup, but only one of these candidates fits its slot."""
        spec, rules = Spec(**self._header["spec"]), self._header["rules"]
        yield Setup(spec)
        yield Setup(spec, PRACTICE.source, board=self._board)
        _, _, x, y = json.loads(next(iter(self.moves.values())))
        race, linked = self._race, RACE.source if self._race else LINK.source
        yield Setup(spec, linked, board=self._board, start=(x, y), race=race)
        yield Setup(spec, linked, self._seed, rules=rules)
        yield Setup(spec, linked, self._seed, start=(x, y), rules=rules, race=race)
        day = checked_day(self.slot.partition("-")[2])
        yield Setup(spec, DAILY.source, self._seed, start=(x, y), day=day, rules=rules, race=race)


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
            "rules": play.rules,
            "spec": spec_to_json(play.setup.spec),
            "seed": play.seed and play.seed.hex(),
            "rows": play.log.board.rows(),
            "given": play.given,
            "ticket": play.ticket,
            "assisted": play.assisted,
            "continued": play.continued,
        }
    )


def state_of(play: Play) -> str:
    elapsed, now = play.clock.reading()
    return compact_json(
        {
            "elapsed": elapsed,
            "saved_at": now,
            "paused": play.paused == "request",
            "view": play.view,
            "devices": play.devices,
        }
    )


def name_new_moves(play: Play, tab: str) -> Facts:
    """Give a part to each move that has none. A move keeps that name wherever it is copied."""
    last_part = next(reversed(play.move_parts), None)
    first_index = max(len(play.move_parts), _index_of(last_part) + 1 if last_part else 0)
    new = {
        f"{MOVE}{index:07}/{tab}": compact_json(move)
        for index, move in enumerate(play.moves[play.moves_in_parts :], first_index)
    }
    play.move_parts |= new
    play.moves_in_parts = len(play.moves)
    return new


def path_parts(play: Play, *, only_new: bool) -> Facts:
    """Each stretch of the mouse's path, named by its first sample."""
    stretches = play.stretches[play.stretches_saved if only_new else 0 :]
    play.stretches_saved = len(play.stretches)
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


def _as_moves(move_parts: Mapping[str, str]) -> Iterator[Move]:
    latest = 0
    # One call for all the moves is several times quicker, which matters in a long game.
    stored = json.loads(f"[{','.join(move_parts.values())}]")
    if len(stored) != len(move_parts):
        raise ValueError("a part that is not one move")
    for t, kind, x, y in stored:
        # Two clocks differ a little, and a log's times may never go back.
        latest = max(latest, checked_time(t))
        yield Move(latest, kind, x, y)


def _without_losses(board: Board, moves: Iterable[Move]) -> Iterator[Move]:
    """Leave out moves that lose only because of merging, such as a chord on another tab's flags."""
    game = Game(board)
    for move in moves:
        after = game.copy()
        after.apply(move)
        if after.status != "lost":
            game = after
            yield move

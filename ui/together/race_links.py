"""A race as the `race` value of a link. docs/storage.md gives the layout."""

import math
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from engine import Spec
from ui.game.boards.links import LinkError, read_link, write_link
from ui.game.boards.setup import Setup
from ui.game.kinds import RACE
from ui.game.log import Outcome
from ui.kit.packing import from_steps, from_text, packed, steps, to_text, unpacked
from ui.kit.translation import Message
from ui.storage.database import UNREADABLE
from ui.together.ghost import Ghost, tidy_name

VERSION = 1

# These two bound the length of a link, however long the game was.
_MOST_MARKS = 256
_MOST_TICKS = 4000
_CHECK_BYTES = 4
_LONGEST_MS = 2**40
_EASED, _OWN = 1, 2


class Race(NamedTuple):
    """`rival` is the ghost to beat. In a result that is sent back, `answered` is whom it raced.

    A rematch has no rival until its first game has been played.
    """

    rival: Ghost | None = None
    answered: Ghost | None = None


def with_race(board: Setup, race: Race) -> Setup:
    ghosts = [ghost for ghost in race if ghost]
    fields = (ghost_fields(ghost, _MOST_MARKS // len(ghosts)) for ghost in ghosts)
    data = packed([VERSION, *fields])
    return _racing(board, to_text(_check(board, data) + data))


def race_of(setup: Setup) -> Race | None:
    """None if it has no race, or one that cannot be read."""
    try:
        return _read(setup, setup.race) if setup.race else None
    except LinkError:
        return None


def rival_of(setup: Setup) -> Ghost | None:
    race = race_of(setup)
    return race.rival if race else None


def starting_time(setup: Setup) -> int:
    """The time at which a racer's clock starts.

    The racer sees the opening with the clock stopped, so they are charged the time that the rival
    spent looking at it.
    """
    rival = rival_of(setup)
    # On the daily board that look is free for everyone.
    return rival.look_ms if rival and not setup.day else 0


def read_race_link(query: Mapping[str, str], remembered: Spec) -> Setup:
    """Raises LinkError unless the link is whole, and its race was made for its board."""
    try:
        board = read_link(query, remembered)
    except LinkError as error:
        is_newer = error.message.key == "link.rules"
        raise LinkError(error.message if is_newer else Message("link.race")) from error
    _read(board, query["race"])
    return _racing(board, query["race"])


def _racing(board: Setup, token: str) -> Setup:
    """The daily board stays the daily board, whoever is raced on it."""
    return board._replace(race=token, source=board.source if board.day else RACE.source)


def _check(board: Setup, data: bytes) -> bytes:
    """A checksum against accidents. Anyone can forge it, which is why a race is never ranked."""
    query = write_link(board._replace(race=None))
    return sha256(query.encode() + data).digest()[:_CHECK_BYTES]


def _read(board: Setup, token: str) -> Race:
    try:
        whole = from_text(token)
        check, data = whole[:_CHECK_BYTES], whole[_CHECK_BYTES:]
        if to_text(whole) != token or check != _check(board, data) or not board.start:
            raise ValueError("a link that was cut or changed")
        version, *ghosts = unpacked(data)
        if version == VERSION:
            return Race(*(ghost_from(fields, board.spec.cells) for fields in ghosts))
    except UNREADABLE as error:
        raise LinkError(Message("link.race")) from error
    raise LinkError(Message("link.rules"))


def _tick_ms(time_ms: int) -> int:
    return max(10, math.ceil(time_ms / _MOST_TICKS))


def _marked(solved: int, marks: int) -> list[int]:
    """The counts of 3BV whose times are kept: all of them, or some that are evenly spread."""
    return [solved * mark // marks for mark in range(1, marks + 1)]


def ghost_fields(ghost: Ghost, most_marks: int = _MOST_MARKS) -> list[object]:
    solved, tick = len(ghost.times), _tick_ms(ghost.time_ms)
    ticks = [ghost.times[count - 1] // tick for count in _marked(solved, min(solved, most_marks))]
    name, notes = tidy_name(ghost.name), _EASED * ghost.eased + _OWN * ghost.own
    times = ghost.time_ms, ghost.look_ms
    return [name, ghost.outcome, *times, notes, ghost.bbbv, solved, steps(ticks)]


def ghost_from(fields: Any, cells: int) -> Ghost:
    """Raises one of UNREADABLE."""
    name, outcome, time_ms, look_ms, notes, bbbv, solved, tick_steps = fields
    whole = all(type(number) is int for number in (time_ms, look_ms, bbbv, solved))
    fits = 0 <= look_ms <= time_ms < _LONGEST_MS and 0 < bbbv <= cells and 0 <= solved <= bbbv
    is_marked = min(solved, 1) <= len(tick_steps) <= solved and min([0, *tick_steps]) == 0
    ends_well = outcome in get_args(Outcome) and (outcome != "won" or solved == bbbv)
    if not (whole and fits and is_marked and ends_well):
        raise ValueError("a ghost that no game could leave")
    marks = [min(ticks * _tick_ms(time_ms), time_ms) for ticks in from_steps(tick_steps)]
    if outcome == "won":
        marks[-1] = time_ms
    times: list[int] = []
    for count, mark in zip(_marked(solved, len(marks)), marks, strict=True):
        since, gap = times[-1] if times else 0, count - len(times)
        times += [since + (mark - since) * step // gap for step in range(1, gap + 1)]
    eased, own = bool(notes & _EASED), bool(notes & _OWN)
    return Ghost(tidy_name(name), outcome, time_ms, bbbv, tuple(times), eased, own, look_ms)

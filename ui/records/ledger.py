"""What a set of stored facts comes to for one player. The order they arrived in plays no part.

A history can be long, so the work is done in steps.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from ui.game import keys
from ui.game.kinds import IMPORTED
from ui.game.replacements import Reach, Replacement, in_force, weightiest
from ui.game.save_format import distinct_moves, group_parts, reach_of
from ui.kit.device import TimeSource
from ui.kit.steps import Steps, filtered, in_parts, mapped, ordered
from ui.kit.storage import UNREADABLE, Facts
from ui.records.deletions import deleted_by
from ui.records.owners import Owners
from ui.records.record import FILE_PREFIX, GUEST, Record


def readable_records(facts: Mapping[str, str]) -> Iterator[Record]:
    for key, text in facts.items():
        if key.startswith(keys.RECORDS):
            try:
                yield Record.from_json(text)
            except UNREADABLE:
                # It stays in storage, and in backups, for a version that can read it.
                continue


def finished_games(
    records: Collection[Record],
    facts: Mapping[str, str],
    owners: Owners,
    player: str,
    time: TimeSource,
) -> Steps[list[Record]]:
    """The player's games, oldest first, from the records and the facts about them.

    A deleted game is left out, but a later try at its board is still a second try.
    """
    tries = yield from _tries_of(records, facts, owners, player)
    deleted = yield from deleted_by(facts, owners, player)

    def stands(record: Record) -> bool:
        game_id = record.game_id
        return game_id not in deleted and owners.of(game_id, record.player) == player

    def as_it_counts(record: Record) -> Record:
        game = record if record.player == player else record._replace(player=player)
        return _as_daily(game, tries, time) if game.day else _as_seen(game, tries)

    own = yield from filtered(stands, records)
    own = yield from ordered(own, attrgetter("ended", "id"))
    games = yield from _counted_once(own)
    return (yield from mapped(as_it_counts, games))


def standing_replacements(
    facts: Mapping[str, str], record_keys: Iterable[str]
) -> Steps[dict[str, Replacement]]:
    """By game, the replacement of each that has not been brought back, played on or finished."""
    reaches = yield from _reaches(facts)
    by_game = yield from _replacements_by_game(facts)
    for part in in_parts(record_keys):
        for key in part:
            by_game.pop(keys.game_of(key), None)
        yield
    found = {}
    for games in in_parts(by_game):
        for game_id in games:
            if standing := in_force(by_game[game_id], reaches.get(game_id, {})):
                found[game_id] = weightiest(standing[key] for key in sorted(standing))
        yield
    return found


def outgrown_replacements(facts: Mapping[str, str]) -> Steps[set[str]]:
    """The keys of the replacements that no longer count because a save has later moves."""
    reaches = yield from _reaches(facts)
    by_game = yield from _replacements_by_game(facts)
    return {
        key
        for game_id in reaches.keys() & by_game.keys()
        for key in in_force(by_game[game_id], {}).keys()
        - in_force(by_game[game_id], reaches[game_id]).keys()
    }


def abandoned_games(
    records: Mapping[str, Record | None], facts: Mapping[str, str], owners: Owners, player: str
) -> Steps[list[Replacement]]:
    """Oldest first. `records` are by key, and `facts` include the replacements and the saves."""
    tries = yield from _tries_of(filter(None, records.values()), facts, owners, player)
    standing = yield from standing_replacements(facts, records)
    abandoned = []
    for part in in_parts(standing.items()):
        for game_id, game in part:
            if game.abandoned and owners.of(game_id, game.player) == player:
                again = game.daily_board and tries.came_before(game.daily_board, game_id, game.at)
                abandoned.append(game._replace(ends_streak=False) if again else game)
        yield
    return (yield from ordered(abandoned, attrgetter("at")))


def implied_tries(records: Iterable[Record], owners: Owners, player: str) -> Steps[Facts]:
    """A finished daily game was a try at its board, though version 1 left no mark of that."""
    dailies = yield from filtered(attrgetter("day"), records)
    return {
        keys.try_key(game.board_hash, game.game_id, game.ended): game.player
        for game in dailies
        if owners.of(game.game_id, game.player) == player
    }


def read_try(key: str) -> tuple[str, str, int]:
    """Its board, game and time. Raises ValueError."""
    _, board, game_id, at = key.split("/")
    return board, game_id, int(at)


def _reaches(facts: Mapping[str, str]) -> Steps[dict[str, Reach]]:
    """By game, how far each save has got."""
    saved = yield from filtered(lambda key: key.startswith(keys.SAVES), facts)
    reaches = {}
    for (_, game_id), parts in group_parts({key: facts[key] for key in saved}).items():
        try:
            reaches[game_id] = reach_of(distinct_moves(parts))
        except UNREADABLE:
            continue
        yield
    return reaches


def _replacements_by_game(facts: Mapping[str, str]) -> Steps[dict[str, Facts]]:
    by_game: dict[str, Facts] = {}
    for part in in_parts(facts):
        for key in part:
            if key.startswith(keys.REPLACEMENTS) and key.count("/") >= 3:
                by_game.setdefault(key.split("/")[2], {})[key] = facts[key]
        yield
    return by_game


def _counted_once(records: Sequence[Record]) -> Steps[list[Record]]:
    """A game that was copied in mid-play can end twice. Both are kept, and the first counts.

    A file has one ending, however often it was imported. The newest version read it best.
    """
    first: dict[str, Record] = {}
    for part in in_parts(records):
        for record in part:
            is_from_file = record.source == IMPORTED.source
            if is_from_file and record.version > first.setdefault(record.game_id, record).version:
                first[record.game_id] = record
        yield
    games, later_endings = [], set()
    for part in in_parts(records):
        for record in part:
            earliest = first.setdefault(record.game_id, record)
            if earliest is record:
                games.append(record)
            elif record.kind.from_file:
                continue
            elif record.ending != earliest.ending and record.ending not in later_endings:
                later_endings.add(record.ending)
                games.append(record._replace(continued=True))
        yield
    return games


def _tries_of(
    records: Iterable[Record], facts: Mapping[str, str], owners: Owners, player: str
) -> "Steps[_Tries]":
    tries = _Tries(owners, player)
    implied = yield from implied_tries(records, owners, player)
    for some in (facts, implied):
        for part in in_parts(some.items()):
            tries.take_in(part)
            yield
    return tries


class _Tries:
    """When a player began each board that can be played again. A guest's tries count too."""

    def __init__(self, owners: Owners, player: str) -> None:
        self._owners = owners
        self._player = player
        self._begun: dict[str, list[tuple[int, str]]] = {}
        self.helped: set[str] = set()

    def take_in(self, facts: Iterable[tuple[str, str]]) -> None:
        for key, begun_by in facts:
            if key.startswith(keys.HELPED):
                self.helped.add(key.removeprefix(keys.HELPED))
            elif key.startswith(keys.TRIES):
                try:
                    board, game_id, at = read_try(key)
                except ValueError:
                    continue
                if self._owners.of(game_id, begun_by) in (self._player, GUEST):
                    self._begun.setdefault(board, []).append((at, game_id))

    def came_before(self, board: str, game_id: str, ended: int) -> list[str]:
        """The other games on this board that were begun before this one ended."""
        return [
            other for at, other in self._begun.get(board, ()) if at < ended and other != game_id
        ]


def _as_seen(game: Record, tries: _Tries) -> Record:
    """Mark a game as a second try if it was one.

    That can happen on a random board too, by a link or a retry made while the game went on.
    """
    earlier = tries.came_before(game.board_hash, game.game_id, game.ended)
    if not earlier:
        return game
    if game.kind.repeatable:
        # Such a game sets no record, so an imported file of its board, which may never have been
        # watched, does not make it a second try.
        seen = not all(other.startswith(FILE_PREFIX) for other in earlier)
    else:
        seen = game.kind.own_level and game.won
    return game._replace(seen=True) if seen else game


def _as_daily(game: Record, tries: _Tries, time: TimeSource) -> Record:
    seen = bool(tries.came_before(game.board_hash, game.game_id, game.ended))
    helped = game.board_hash in tries.helped
    if game.version > 1:
        # Version 1's mark of help is this game's own if the game was begun there.
        return game._replace(seen=seen or (helped and not game.assisted))
    # Version 1 called every second try assisted, and marked the board if help was really taken.
    return game._replace(
        seen=seen or (game.assisted and not helped),
        assisted=game.assisted and helped,
        ended_on=time.day_of(game.ended).isoformat(),
    )

"""What a set of stored facts comes to for one player. The order they arrived in plays no part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from ui.game import keys
from ui.game.kinds import IMPORTED
from ui.game.replacements import Replacement, in_force, weightiest
from ui.game.save_format import distinct_moves, group_parts, reach_of
from ui.kit.device import TimeSource
from ui.kit.storage import UNREADABLE, Facts, under
from ui.records.deletions import deleted_by
from ui.records.owners import Owners
from ui.records.record import FILE_PREFIX, GUEST, Record


def try_key(board_hash: str, game_id: str, at: int) -> str:
    return f"{keys.TRIES}{board_hash}/{game_id}/{at}"


def readable_records(facts: Mapping[str, str]) -> Iterator[Record]:
    for key, text in facts.items():
        if key.startswith(keys.RECORDS):
            try:
                yield Record.from_json(text)
            except UNREADABLE:
                # It stays in storage, and in backups, for a version that can read it.
                continue


def finished_games(
    records: Iterable[Record], facts: Mapping[str, str], player: str, time: TimeSource
) -> list[Record]:
    """The player's games, oldest first, from the records and the facts about them.

    A deleted game is left out, but a later try at its board is still a second try.
    """
    owners = Owners(facts)
    own = [
        record if record.player == player else record._replace(player=player)
        for record in records
        if owners.of(record.game_id, record.player) == player
    ]
    own.sort(key=attrgetter("ended", "id"))
    games = list(_counted_once(own))
    tries = _Tries(facts, owners, player, games)
    deleted = deleted_by(facts, owners, player)
    return [
        _as_daily(game, tries, time) if game.day else _as_seen(game, tries)
        for game in games
        if game.game_id not in deleted
    ]


def standing_replacements(facts: Mapping[str, str]) -> dict[str, Replacement]:
    """By game, the replacement of each that has not been brought back or played on."""
    reaches = {}
    for (_, game_id), parts in group_parts(facts).items():
        try:
            reaches[game_id] = reach_of(distinct_moves(parts))
        except UNREADABLE:
            continue
    by_game: dict[str, Facts] = {}
    for key, text in sorted(under(facts, keys.REPLACEMENTS).items()):
        if key.count("/") >= 3:
            by_game.setdefault(key.split("/")[2], {})[key] = text
    ended = {key.rpartition("/")[2].partition(".")[0] for key in under(facts, keys.RECORDS)}
    return {
        game_id: weightiest(standing.values())
        for game_id, marks in sorted(by_game.items())
        if game_id not in ended and (standing := in_force(marks, reaches.get(game_id, {})))
    }


def abandoned_games(
    facts: Mapping[str, str], player: str, finished: Iterable[Record]
) -> list[Replacement]:
    """From the facts that gave `finished`, with the replacements and the saves."""
    owners, abandoned = Owners(facts), []
    tries = _Tries(facts, owners, player, finished)
    for game_id, game in standing_replacements(facts).items():
        if game.abandoned and owners.of(game_id, game.player) == player:
            again = game.daily_board and tries.came_before(game.daily_board, game_id, game.at)
            abandoned.append(game._replace(ends_streak=False) if again else game)
    return sorted(abandoned, key=lambda game: game.at)


def _counted_once(records: Sequence[Record]) -> Iterator[Record]:
    """A game that was copied in mid-play can end twice. Both are kept, and the first counts.

    A file has one ending, however often it was imported. The newest version read it best.
    """
    from_files = [record for record in records if record.source == IMPORTED.source]
    from_files.sort(key=attrgetter("version"), reverse=True)
    first = {record.game_id: record for record in reversed(from_files)}
    later_endings = set()
    for record in records:
        earliest = first.setdefault(record.game_id, record)
        if earliest is record:
            yield record
        elif record.kind.from_file:
            continue
        elif record.ending != earliest.ending and record.ending not in later_endings:
            later_endings.add(record.ending)
            yield record._replace(continued=True)


class _Tries:
    """When a player began each board that can be had twice. A guest may have been that player."""

    def __init__(
        self, facts: Mapping[str, str], owners: Owners, player: str, games: Iterable[Record]
    ) -> None:
        self.helped = {key.removeprefix(keys.HELPED) for key in under(facts, keys.HELPED)}
        self._begun: dict[str, list[tuple[int, str]]] = {}
        for key, begun_by in under(facts, keys.TRIES).items():
            try:
                _, board, game_id, at = key.split("/")
                if owners.of(game_id, begun_by) in (player, GUEST):
                    self._begun.setdefault(board, []).append((int(at), game_id))
            except ValueError:
                continue
        for game in games:
            if game.day:
                self._begun.setdefault(game.board_hash, []).append((game.ended, game.game_id))

    def came_before(self, board: str, game_id: str, ended: int) -> list[str]:
        """The other games on this board that were begun before this one ended."""
        return [
            other for at, other in self._begun.get(board, ()) if at < ended and other != game_id
        ]


def _as_seen(game: Record, tries: _Tries) -> Record:
    """A random board can be had twice too, by a link or a retry made while its game went on."""
    earlier = tries.came_before(game.board_hash, game.game_id, game.ended)
    if not earlier:
        return game
    if game.kind.repeatable:
        # It sets no record, so a file of the board that may never have been watched is no matter.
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

"""What a player's facts come to. The order that they arrived in plays no part."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from operator import attrgetter

from ui.game.saves.replacements import Reach, Replacement, weightiest
from ui.game.saves.save_format import distinct_moves, group_parts, reach_of
from ui.records.record import Record
from ui.storage import keys
from ui.storage.database import UNREADABLE


def listed_records(records: Iterable[Record], left_out: Set[str] = frozenset()) -> list[Record]:
    """Oldest first, without the games that have these ids."""
    games = sorted(records, key=attrgetter("id"))
    counts = Counter([record.id.partition(".")[0] for record in games])
    if unusual := {game for game, count in counts.items() if count > 1} | (left_out & {*counts}):
        endings: dict[str, list[Record]] = {game: [] for game in unusual}
        usual: list[Record] = []
        for record in games:
            endings.get(record.game_id, usual).append(record)
        games = usual + [r for game in sorted(unusual - left_out) for r in _once(endings[game])]
        games.sort(key=attrgetter("id"))
    games.sort(key=attrgetter("ended"))
    return games


def abandoned_games(
    replacements: Mapping[str, Replacement | None], saves: Mapping[str, str], ended: Set[str]
) -> list[Replacement]:
    """One replacement for each game that was not brought back, played on or `ended` afterwards.

    `replacements` are by GAME/MARK.
    """
    reaches = _reaches(saves)
    by_game: dict[str, Replacement] = {}
    for key in sorted(keys.not_undone(replacements)):
        if (replacement := replacements[key]) and replacement.abandoned:
            game = key.partition("/")[0]
            if game not in ended and (game not in reaches or replacement.covers(reaches[game])):
                other = by_game.get(game)
                by_game[game] = weightiest((other, replacement)) if other else replacement
    return [*by_game.values()]


def _once(endings: list[Record]) -> list[Record]:
    """A game that was copied in mid-play can end twice. Both are listed, and the better counts.

    So an ending that arrives later never takes a win away. A file has one ending.
    """
    best, *others = sorted(endings, key=_merit)
    listed = {best.ending: best}
    for record in () if best.kind.from_file else others:
        listed.setdefault(record.ending, record._replace(continued=True))
    return [*listed.values()]


def _merit(record: Record) -> tuple[bool, bool, bool, bool, int, int, str]:
    time_ms = record.time_ms if record.cleared else 0
    result = not record.won, not record.cleared
    return bool(record.rough), *result, record.eased, time_ms, record.ended, record.id


def _reaches(saves: Mapping[str, str]) -> dict[str, Reach]:
    """By game, how far each save has got."""
    reaches = {}
    for (_, game_id), parts in group_parts(saves).items():
        with suppress(*UNREADABLE):
            reaches[game_id] = reach_of(distinct_moves(parts))
    return reaches

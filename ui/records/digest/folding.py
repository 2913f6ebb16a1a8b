"""Adding a batch of facts to a digest. A whole history is one batch, added to an empty digest."""

from bisect import bisect_right
from collections.abc import Iterable

from ui.game import keys
from ui.game.replacements import Replacement
from ui.kit.device import TimeSource
from ui.kit.steps import Steps, filtered, in_parts, ordered
from ui.kit.storage import Facts
from ui.records import ledger
from ui.records.digest.batch import Batch, Spans, subject_of
from ui.records.digest.digest import Digest
from ui.records.owners import games_in
from ui.records.record import OWN, Record

# The latest games and tries stay out of the stored digest, as they are the ones that still change:
# a loss is judged or taken back, New game is undone, or another device's games come in between.
LEFT_OUT = 10
_MOST_FROM_THE_FUTURE = 100
MOST_UNJUDGED = 400

Turn = Record | Replacement


def turns_in(batch: Batch, player: str, time: TimeSource) -> Steps[list[Turn]]:
    """The player's finished and abandoned games, in the order played."""
    records, facts, owners = batch.records, batch.facts, batch.owners
    readable = [*filter(None, records.values())]
    finished = yield from ledger.finished_games(readable, facts, owners, player, time)
    abandoned = yield from ledger.abandoned_games(records, facts, owners, player)
    turns: list[Turn] = [*finished, *abandoned]
    return (yield from ordered(turns, _time_of))


def add_turns(digest: Digest, turns: Iterable[Turn], batch: Batch) -> Steps[None]:
    facts, logs = batch.facts, batch.logs
    for part in in_parts(turns):
        for turn in part:
            if isinstance(turn, Replacement):
                digest.summary_to_extend(OWN, turn.mode).add_abandoned(turn)
            elif turn.kind.from_file:
                digest.summary_to_extend(turn.played_by, turn.level).add_imported(turn)
            elif turn.counts:
                cause = facts.get(keys.judgement_key(turn.id))
                digest.summary_to_extend(OWN, turn.mode).add_own(turn, cause)
                is_unjudged = turn.outcome == "lost" and cause is None
                if is_unjudged and (logs is None or keys.log_key(turn.id) in logs):
                    digest.unjudged[turn.id] = turn.mode
                if turn.day and turn.version == 1:
                    digest.dates.append((turn.ended, str(turn.ended_on)))
        if len(digest.unjudged) > MOST_UNJUDGED:
            digest.unjudged = dict([*digest.unjudged.items()][-MOST_UNJUDGED:])
            digest.has_more_unjudged = True
        yield


def add_judgements(digest: Digest, facts: Facts) -> None:
    """Add the causes of losses that entered the digest before they were judged."""
    for record_id, mode in [*digest.unjudged.items()]:
        if (cause := facts.get(keys.judgement_key(record_id))) is not None:
            digest.summary_to_extend(OWN, mode).explain_loss(cause)
            del digest.unjudged[record_id]


def take_in_older(
    digest: Digest, batch: Batch, turns: list[Turn], now: int
) -> Steps[tuple[list[str], list[Turn]]]:
    """Make all but the latest of a batch part of the digest. Returns the keys and turns left."""
    digest.until = until = yield from _cut(batch.spans, digest.until, now)
    older = bisect_right(turns, until, key=_time_of)
    yield from add_turns(digest, turns[:older], batch)

    later = set((yield from filtered(lambda name: batch.spans[name][0] > until, batch.spans)))
    left = []
    for part in in_parts(batch.keys):
        for key in part:
            if subject_of(key) in later:
                left.append(key)
            else:
                digest.counts[_kind_of(key)] += 1
        yield
    outgrown = yield from ledger.outgrown_replacements(batch.facts)
    digest.outgrown = sorted(outgrown.difference(left))
    digest.tries |= yield from _unmarked_tries(batch, digest.player, until)
    return left, turns[older:]


def handover_ranges(facts: Facts) -> Steps[dict[str, tuple[str, str]]]:
    ranges = {}
    for key in (yield from filtered(lambda key: key.startswith(keys.HANDOVERS), facts)):
        if games := games_in(facts[key]):
            ranges[key] = min(games), max(games)
        yield
    return ranges


def _cut(spans: Spans, earlier_cut: int, now: int) -> Steps[int]:
    """The time up to which to digest: before the latest few spans, and not inside any span."""
    ends = yield from ordered([last for _, last in spans.values()], int)
    # Games dated in the future are left out. Otherwise one game played under a wrong clock would
    # make every new game older than the digest.
    from_the_future = min(len(ends) - bisect_right(ends, now), _MOST_FROM_THE_FUTURE)
    taken = len(ends) - LEFT_OUT - from_the_future
    cut = ends[taken - 1] if taken > 0 else earlier_cut
    long_spans = yield from filtered(lambda span: span[0] < span[1], spans.values())
    while later_ends := [last for first, last in long_spans if first <= cut < last]:
        cut = max(later_ends)
    return cut


def _unmarked_tries(batch: Batch, player: str, until: int) -> Steps[Facts]:
    """The tries that the older games imply, except those that a stored try already covers."""
    older = (record for record in batch.records.values() if record and record.ended <= until)
    implied = yield from ledger.implied_tries(older, batch.owners, player)
    by_folder = {key.rpartition("/")[0]: key for key in implied}
    for part in in_parts(batch.facts.items()):
        for key, begun_by in part:
            folder, _, at = key.rpartition("/")
            twin = by_folder.get(folder, "")
            is_same_try = implied.get(twin) == begun_by and at.isdecimal()
            if is_same_try and int(at) <= int(twin.rpartition("/")[2]):
                del implied[twin]
        yield
    return implied


def _kind_of(key: str) -> str:
    return keys.judgement_key("") if key.startswith(keys.JUDGEMENTS) else key[: key.find("/") + 1]


def _time_of(turn: Turn) -> int:
    return turn.at if isinstance(turn, Replacement) else turn.ended

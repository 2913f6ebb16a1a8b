"""A naive account of what a player's store knows: a set of events, and the figures that follow."""

import os
from typing import NamedTuple

# The models are the slowest tests, so `make test` samples them. `make test-models` goes deeper.
DEPTH = int(os.environ.get("MODEL_DEPTH", "1"))


class Began(NamedTuple):
    game: str
    board: str


class Ended(NamedTuple):
    at: int
    game: str
    mode: str
    source: str
    time_ms: int
    # Whatever tells two endings of one game apart.
    moves: tuple
    won: bool
    untimed: bool = False
    continued: bool = False
    second_try: bool = False


class GaveUp(NamedTuple):
    at: int
    game: str
    mode: str
    source: str
    moves: frozenset = frozenset()
    second_try: bool = False


class BroughtBack(NamedTuple):
    giving_up: GaveUp


class Deleted(NamedTuple):
    game: str
    kind: str = "deleted"


class Erased(NamedTuple):
    game: str
    kind: str = "erased"


class Drilled(NamedTuple):
    game: str
    kind: str = "drilled"


class Figures(NamedTuple):
    played: int
    won: int
    abandoned: int
    streak: int
    longest_streak: int
    best_times: list
    losses: int
    charted_times: list

    @classmethod
    def of(cls, summary):
        totals = (getattr(summary, name) for name in cls._fields[:5])
        best = [record.time_ms for record in summary.best]
        return cls(*totals, best, sum(summary.losses.values()), summary.times.lows)


def of_type(events, kind):
    return sorted(event for event in events if type(event) is kind)


def has_tried(events, board, game):
    return any(began.board == board and began.game != game for began in of_type(events, Began))


def listed(events):
    gone = {event.game for event in events if type(event) in (Deleted, Erased)}
    return [ending for ending in of_type(events, Ended) if ending.game not in gone]


def figures(events, mode, saved_moves=None):
    """`saved_moves` has each save's moves."""

    def merit(game):
        eased = game.untimed or game.continued or game.second_try
        # A daily game that is no win has still cleared its board.
        cleared = game.won or game.mode == "daily"
        return not game.won, eased, game.time_ms if cleared else 0, game.at

    def fair(game):
        return game.source in ("random", "daily") and not game.second_try

    best_endings = {}
    for ending in sorted(listed(events), key=merit):
        best_endings.setdefault(ending.game, ending)
    games = sorted(g for g in best_endings.values() if g.mode == mode and not g.continued)
    ended = {event.game for event in events if type(event) in (Ended, Erased)}
    abandoned = {
        gave_up.game: gave_up
        for gave_up in of_type(events, GaveUp)
        if gave_up.mode == mode
        and gave_up.game not in ended
        and BroughtBack(gave_up) not in events
        and (saved_moves or {}).get(gave_up.game, set()) <= gave_up.moves
    }
    turns = [(game.at, game.won) for game in games if fair(game)]
    turns += [(game.at, False) for game in abandoned.values() if fair(game)]
    streak = longest = 0
    for _, won in sorted(turns):
        streak = streak + 1 if won else 0
        longest = max(longest, streak)
    times = [game.time_ms for game in games if game.won and fair(game) and not game.untimed]
    won = sum(game.won for game in games)
    totals = len(games), won, len(abandoned), streak, longest
    return Figures(*totals, sorted(times)[:5], len(games) - won, [*filter(None, times)])

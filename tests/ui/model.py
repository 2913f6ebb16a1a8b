"""A naive account of what a device knows: a set of events, and the figures that follow from it."""

from typing import NamedTuple


class Began(NamedTuple):
    at: int
    game: str


class Ended(NamedTuple):
    at: int
    game: str
    mode: str
    source: str
    moves: tuple
    won: bool
    untimed: bool
    continued: bool


class GaveUp(NamedTuple):
    at: int
    game: str
    mode: str
    source: str
    moves: frozenset


class BroughtBack(NamedTuple):
    giving_up: GaveUp


class Deleted(NamedTuple):
    game: str


class Figures(NamedTuple):
    played: int
    won: int
    abandoned: int
    streak: int
    longest_streak: int
    best_times: list


def of_type(events, kind):
    return sorted(event for event in events if type(event) is kind)


def figures(events, mode, saved_moves):
    """`Began` is only for the one daily board. `saved_moves` has each save's moves."""
    first_endings = {}
    for ending in of_type(events, Ended):
        first_endings.setdefault(ending.game, ending)
    games = [game for game in first_endings.values() if game.mode == mode and not game.continued]
    games = [game for game in games if Deleted(game.game) not in events]

    def fair(game):
        tries = of_type(events, Began) + [e for e in of_type(events, Ended) if e.source == "daily"]
        seen = any(other.at < game.at and other.game != game.game for other in tries)
        return game.source == "random" or (game.source == "daily" and not seen)

    abandoned = {
        gave_up.game: gave_up
        for gave_up in of_type(events, GaveUp)
        if gave_up.mode == mode
        and gave_up.game not in first_endings
        and BroughtBack(gave_up) not in events
        and saved_moves.get(gave_up.game, set()) <= gave_up.moves
    }
    turns = [(game.at, game.won) for game in games if fair(game)]
    turns += [(game.at, False) for game in abandoned.values() if fair(game)]
    streak = longest = 0
    for _, won in sorted(turns):
        streak = streak + 1 if won else 0
        longest = max(longest, streak)
    times = [game.moves[-1].t for game in games if game.won and fair(game) and not game.untimed]
    won = sum(game.won for game in games)
    return Figures(len(games), won, len(abandoned), streak, longest, sorted(times)[:5])

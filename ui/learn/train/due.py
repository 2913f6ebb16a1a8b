"""How much training waits today. The play screen asks, so this must not import the solver."""

from collections.abc import Sequence
from datetime import date

from ui.learn.train.modes import DAILY, OWN_GAME
from ui.learn.train.plans import OWN_IN_A_ROUND, ROUND, daily_attempts
from ui.learn.train.schedule import reviews
from ui.records.attempt import Attempt
from ui.records.history.history import History

# The judge's causes that say nothing against the player.
_BLAMELESS = "bad_luck", "unknown"


async def due_today(history: History, today: date) -> int:
    """How many topics and new mistakes wait for today's round. Raises StorageError."""
    return await due_after(await history.attempts(), history, today)


async def due_after(attempts: Sequence[Attempt], history: History, today: date) -> int:
    """The same, for a caller that has read the attempts."""
    done = len(daily_attempts(attempts, today))
    if done >= ROUND:
        return 0
    topics = sum(each.due <= today for each in reviews(attempts).values())
    mistakes = min(await _new_mistakes(history, attempts), OWN_IN_A_ROUND)
    # A round that was begun waits to be finished, whatever it has already dealt with.
    return min(max(topics + mistakes, 1 if done else 0), ROUND - done)


async def _new_mistakes(history: History, attempts: Sequence[Attempt]) -> int:
    """The games lost by the player's own fault since training last drew on their games."""
    at_fault = {game for game, cause in (await history.causes()).items() if cause not in _BLAMELESS}
    if not at_fault:
        return 0
    drawn = (each.at for each in attempts if each.mode == DAILY or each.setting == OWN_GAME)
    since = max(drawn, default=0)
    games = await history.records()
    return sum(game.ended > since and game.id in at_fault and game.kind.counted for game in games)

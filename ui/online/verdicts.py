"""What the outbox holds, in words: how far each result has got, and what the server made of it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ui.game.presentation import mode_title
from ui.kit.translation import Message, Translator
from ui.online.api import error_message
from ui.records.results import Entry

_WORDED_REASONS = ("late", "clock", "low_3bv", "held")


class Standing(NamedTuple):
    """How far a result has got. `events` are worth a cheer, and `details` come last."""

    state: Literal["sending", "queued", "verified", "rejected"]
    summary: list[Message]
    details: list[Message]
    events: tuple[Message, ...] = ()

    def line(self, t: Translator) -> str:
        return " · ".join(map(t.say, (*self.summary, *self.events)))


def standing(
    entry: Entry | None, duration: Callable[[int], str], *, best_is_told: bool = False
) -> Standing:
    """Of a waiting result or an answer. None is a result that is only now being stored.

    With `best_is_told`, the player has heard already that the time is their best.
    """
    if entry and "verdict" in entry:
        return _verified(entry["verdict"], duration, best_is_told)
    if entry and "error" in entry:
        return Standing("rejected", [Message("verdict.rejected")], [error_message(entry["error"])])
    if entry and entry["attempts"]:
        return Standing("queued", [Message("verdict.queued")], [Message("verdict.queued.note")])
    return Standing("sending", [Message("verdict.sending")], [])


def news_message(t: Translator, duration: Callable[[int], str], news: Sequence[Entry]) -> Message:
    if len(news) > 1:
        return Message("outbox.news_of_many", {"count": len(news)})
    game = mode_title(t, news[0]["game"]["mode"])
    return Message("outbox.news", {"game": game, "verdict": standing(news[0], duration).line(t)})


def _verified(verdict: Entry, duration: Callable[[int], str], best_is_told: bool) -> Standing:
    summary, details, events = [Message("verdict.verified")], [], []
    rank, improved = verdict.get("rank"), verdict.get("personal_best")
    if improved and not best_is_told and not verdict.get("first_rank"):
        events.append(Message("verdict.personal_best"))
    if rank and improved and (rank == 1 or verdict.get("first_rank")):
        events.append(Message("verdict.on_the_board", {"rank": rank}))
    elif rank:
        summary.append(Message("verdict.rank", {"rank": rank}))
    summary.append(Message("verdict.xp", {"xp": verdict.get("xp", 0)}))
    if verdict.get("level_up"):
        events.append(Message("verdict.level_up", {"level": verdict["level"]}))
    if reason := verdict.get("reason"):
        details.append(Message(f"verdict.{reason if reason in _WORDED_REASONS else 'untimed'}"))
    ranked_ms, own_ms = verdict.get("time_ms"), verdict.get("claimed_ms")
    if ranked_ms is not None and own_ms is not None and duration(ranked_ms) != duration(own_ms):
        times = {"ranked": duration(ranked_ms), "own": duration(own_ms)}
        details.append(Message("verdict.slower", times))
    if verdict.get("xp_capped"):
        details.append(Message("verdict.xp_capped"))
    return Standing("verified", summary, details, tuple(events))

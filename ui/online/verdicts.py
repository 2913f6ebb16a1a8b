"""What the outbox holds, in words: how far each result has got, and what the server made of it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ui.game.feedback.wording import mode_title
from ui.kit.translation import Message, Translator
from ui.online.api import error_message
from ui.records.unsent_results import Entry

_WORDED_REASONS = ("late", "clock", "low_3bv")


class Standing(NamedTuple):
    """A result's status in words. `events` are celebrated, and `details` are shown last."""

    state: Literal["sending", "queued", "verified", "rejected"]
    summary: list[Message]
    details: list[Message]
    events: tuple[Message, ...] = ()

    def line(self, t: Translator) -> str:
        return " · ".join(map(t.say, (*self.summary, *self.events)))


def time_status(answer: Entry) -> str | None:
    """`listed`, `held` or `removed`, as last heard. None for a game without a ranked time."""
    verdict = answer.get("verdict", {})
    if verdict.get("time_ms") is None:
        return None
    return str(answer.get("status", "held" if verdict.get("reason") == "held" else "listed"))


def standing(
    entry: Entry | None, duration: Callable[[int], str], *, best_is_told: bool = False
) -> Standing:
    """Of a waiting result or an answer. None is a result that is only now being stored.

    With `best_is_told`, the player has heard already that the time is their best.
    """
    if entry and "verdict" in entry:
        return _verified(entry, duration, best_is_told)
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


def _verified(answer: Entry, duration: Callable[[int], str], best_is_told: bool) -> Standing:
    verdict, status = answer["verdict"], time_status(answer)
    summary, details, events = [Message("verdict.verified")], [], []
    reason = verdict.get("reason")
    if status in ("held", "removed") or "status" in answer:
        summary.append(Message(f"verdict.status.{status}"))
        details += [Message("verdict.held")] if status == "held" else []
    elif reason:
        summary.append(Message("verdict.not_timed"))
        details.append(Message(f"verdict.{reason if reason in _WORDED_REASONS else 'untimed'}"))
    elif rank := verdict.get("rank"):
        improved, first = verdict.get("personal_best"), verdict.get("first_rank")
        if improved and not best_is_told and not first:
            events.append(Message("verdict.personal_best"))
        if improved and (rank == 1 or first):
            events.append(Message("verdict.on_the_board", {"rank": rank}))
        elif improved:
            summary.append(Message("verdict.rank", {"rank": rank}))
        else:
            best = {"rank": rank, "time": duration(verdict["best_ms"])}
            summary.append(Message("verdict.rank_of_best", best))
    if verdict.get("xp"):
        summary.append(Message("verdict.xp", {"xp": verdict["xp"]}))
    if verdict.get("level_up"):
        events.append(Message("verdict.level_up", {"level": verdict["level"]}))
    return Standing("verified", summary, details + _fine_print(verdict, duration), tuple(events))


def _fine_print(verdict: Entry, duration: Callable[[int], str]) -> list[Message]:
    notes = []
    ranked_ms, own_ms = verdict.get("time_ms"), verdict.get("claimed_ms")
    if ranked_ms is not None and own_ms is not None and duration(ranked_ms) != duration(own_ms):
        times = {"ranked": duration(ranked_ms), "own": duration(own_ms)}
        notes.append(Message("verdict.slower", times))
    if verdict.get("xp_capped"):
        notes.append(Message("verdict.xp_capped"))
    return notes

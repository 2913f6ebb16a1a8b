"""A game's review, as marks on its timeline and as a list. Shapes tell the kinds apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from engine import Move
from engine.solver import Mark, Review
from ui.kit.markup import Content, Node, h
from ui.kit.translation import Translator

_MOST_LISTED = 100
_CIRCLE, _SQUARE = "M0-4.5a4.5 4.5 0 1 0 .01 0z", "M-4.5-4.5h9v9h-9z"
_SHAPES = {
    "fair_guess": _CIRCLE,
    "bad_luck": _CIRCLE,
    "worse_guess": "M0 5.5l5.5-10h-11z",
    "needless_guess": "M0-5.5l5.5 10h-11z",
    "provable_mine": _SQUARE,
    "wrong_flag": _SQUARE,
    "unknown": "M0-5l5 5-5 5-5-5z",
}


def timeline(review: Review, moves: Sequence[Move]) -> Node:
    length = max(1, moves[-1].t)
    places = {(_name(mark), round(100 * moves[mark.move].t / length, 1)) for mark in review.marks}
    marks = (h("svg", _shape(kind), x=f"{share}%", y="50%") for kind, share in sorted(places))
    return h("svg", marks, aria_hidden="true")


def review_summary(t: Translator, review: Review, percent: Callable[[float], str]) -> Node:
    if all(mark.kind == "mistake" for mark in review.marks):
        return h("p", t("review.no_guesses" if review.marks else "review.clean"))
    key = "review.survival" if review.exact else "review.survival_at_most"
    return h("p", t(key, odds=percent(review.survival)))


def mark_list(
    t: Translator,
    review: Review,
    moves: Sequence[Move],
    duration: Callable[[int], str],
    percent: Callable[[float], str],
    go_to: Callable[[int], object],
) -> Content:
    def row(mark: Mark) -> Node:
        risk = None if mark.risk is None else t("review.risk", risk=percent(mark.risk))
        label = _key(_name(mark)), h("span", t(f"cause.{_name(mark)}")), h("small", risk)
        when = h("small", duration(moves[mark.move].t))
        return h("li", h("button", label, when, on_click=partial(go_to, mark.move)))

    counts = Counter(map(_name, review.marks))
    totals = (
        h("span.total", _key(kind), f"{t(f'cause.{kind}')}: {counts[kind]}")
        for kind in _SHAPES
        if counts[kind]
    )
    rows = map(row, review.marks[-_MOST_LISTED:])
    return bool(counts) and h("details", h("summary", totals), h("ul.marks", rows))


def _name(mark: Mark) -> str:
    return "fair_guess" if mark.cause == "bad_luck" and not mark.fatal else mark.cause


def _shape(kind: str) -> Node:
    return h(f"path.{kind}", d=_SHAPES[kind])


def _key(kind: str) -> Node:
    return h("svg.key-shape", _shape(kind), viewBox="-7 -7 14 14", aria_hidden="true")

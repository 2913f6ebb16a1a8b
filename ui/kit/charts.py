"""Small SVG charts. However many games there are, a chart has a bounded number of points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from ui.kit.markup import Content, Node, h

MOST_POINTS = 80

_WIDTH, _HEIGHT = 300, 100
_BOX = f"0 0 {_WIDTH} {_HEIGHT}"
_MOST_DOTS = 30
_FEW_DOTS = 60

Place = tuple[float, float]


def thinned(values: Sequence[float]) -> list[float]:
    """At most MOST_POINTS values, each the mean of an equal run of the originals."""
    count = min(len(values), MOST_POINTS)
    edges = [len(values) * index // count for index in range(count + 1)]
    return [mean(values[edges[index] : edges[index + 1]]) for index in range(count)]


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def line_chart(
    title: str,
    values: Sequence[float],
    text: Callable[[float], str],
    span: tuple[str, str],
    scale: tuple[float, float] | None = None,
) -> Node:
    low, high = scale or (min(values), max(values))
    places = _places(thinned(values), low, high)
    line = _line(places)
    drawing = (
        h("path.area", d=f"{line}V{_HEIGHT}H0z"),
        h("path.line", d=line),
        h("path.dots", d=_dots(places) if len(places) <= _MOST_DOTS else ""),
    )
    return _figure(title, drawing, (text(high), text(low)), span)


def scatter_chart(
    title: str,
    extremes: tuple[Sequence[float], Sequence[float]],
    lines: tuple[Sequence[float], Sequence[float]],
    labels: Mapping[str, str],
    text: Callable[[float], str],
    span: tuple[str, str],
) -> Node:
    """For each place across, the lowest and highest values are dots, and the trend and best lines.

    `labels` are for `each` dot, the `trend` and the `best`.
    """
    (trend, best), low, high = lines, min(extremes[0]), max(extremes[1])
    dots = {place: None for values in extremes for place in _places(values, low, high)}
    drawing = (
        h("path.each.few" if len(dots) <= _FEW_DOTS else "path.each", d=_dots(dots)),
        h("path.best", d=_stairs(_places(best, low, high))),
        h("path.trend", d=_line(_places(thinned(trend), low, high))),
    )
    return _figure(title, drawing, (text(high), text(low)), span, legend(labels))


def curves(label: str, lines: Mapping[str, Sequence[Place]]) -> Node:
    """By style, lines through points that are shares of the width, and of the height upwards."""
    paths = (
        h(f"path.{style}", d=_line((_WIDTH * x, _height_of(y, 0, 1)) for x, y in points))
        for style, points in lines.items()
    )
    return h(
        "svg.curves", paths, viewBox=_BOX, preserveAspectRatio="none", role="img", aria_label=label
    )


def legend(labels: Mapping[str, Content]) -> Node:
    return h("p.series", (h(f"span.{style}", label) for style, label in labels.items()))


def share_chart(title: str, counts: Mapping[str, int], text: Callable[[int], str]) -> Node:
    """A labelled bar for each part of a whole."""
    total = sum(counts.values())
    rows = (
        h("label", h("span", name), h("progress", value=count, max=total), h("b", text(count)))
        for name, count in counts.items()
    )
    return h("figure.shares", h("figcaption", title), rows)


def _height_of(value: float, low: float, high: float) -> float:
    return _HEIGHT * (high - value) / (high - low) if high > low else _HEIGHT / 2


def _places(values: Sequence[float], low: float, high: float) -> list[Place]:
    step = _WIDTH / max(1, len(values) - 1)
    return [(step * index, _height_of(value, low, high)) for index, value in enumerate(values)]


def _line(places: Iterable[Place]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in places)


def _stairs(places: Sequence[Place]) -> str:
    drops = (f"H{x:.1f}V{y:.1f}" for (_, before), (x, y) in pairwise(places) if y != before)
    return f"{_line(places[:1])}{''.join(drops)}H{_WIDTH}"


def _dots(places: Iterable[Place]) -> str:
    return "".join(f"M{x:.1f} {y:.1f}h0" for x, y in places)


def _figure(
    title: str, drawing: Content, ends: tuple[str, str], span: tuple[str, str], key: Content = None
) -> Node:
    return h(
        "figure.chart",
        h("figcaption", title),
        h("div.scale", (h("span", end) for end in ends)),
        h("svg", drawing, viewBox=_BOX, preserveAspectRatio="none", aria_hidden="true"),
        h("div.span", (h("span", end) for end in span)),
        key,
    )

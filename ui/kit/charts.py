"""Small SVG charts. However many games there are, a chart has a bounded number of points."""

from collections.abc import Callable, Mapping, Sequence

from ui.kit.markup import Content, Node, h

MOST_POINTS = 80

_WIDTH, _HEIGHT = 300, 100
_MOST_DOTS = 30


def thinned(values: Sequence[float], merge: Callable[[Sequence[float]], float]) -> list[float]:
    """At most MOST_POINTS values, each standing for an equal run of the originals."""
    count = min(len(values), MOST_POINTS)
    edges = [len(values) * index // count for index in range(count + 1)]
    return [merge(values[edges[index] : edges[index + 1]]) for index in range(count)]


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def line_chart(
    title: str,
    values: Sequence[float],
    text: Callable[[float], str],
    span: tuple[str, str],
    scale: tuple[float, float] | None = None,
) -> Node:
    points = thinned(values, mean)
    low, high = scale or (min(points), max(points))
    places = [
        f"{_WIDTH * index / max(1, len(points) - 1):.1f} {_height_of(value, low, high):.1f}"
        for index, value in enumerate(points)
    ]
    line = "M" + "L".join(places)
    dots = "".join(f"M{place}h0" for place in places) if len(places) <= _MOST_DOTS else ""
    drawing = (
        h("path.area", d=f"{line}V{_HEIGHT}H0z"),
        h("path.line", d=line),
        h("path.dots", d=dots),
    )
    return _figure(title, drawing, (text(high), text(low)), span)


def bar_chart(title: str, values: Sequence[int], span: tuple[str, str]) -> Node:
    bars = thinned(values, max)
    step = _WIDTH / max(len(bars), 12)
    path = "".join(
        f"M{step * (index + 0.15):.1f} {_HEIGHT}V{_height_of(value, 0, max(bars)):.1f}"
        f"h{step * 0.7:.1f}V{_HEIGHT}z"
        for index, value in enumerate(bars)
    )
    return _figure(title, h("path.bars", d=path), (str(max(values)), "0"), span)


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


def _figure(title: str, drawing: Content, ends: tuple[str, str], span: tuple[str, str]) -> Node:
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return h(
        "figure.chart",
        h("figcaption", title),
        h("div.scale", (h("span", end) for end in ends)),
        h("svg", drawing, viewBox=box, preserveAspectRatio="none", aria_hidden="true"),
        h("div.span", (h("span", end) for end in span)),
    )

"""Markup and charts."""

import re
from itertools import accumulate

import pytest

from ui.kit.charts import MOST_POINTS, line_chart, scatter_chart, thinned
from ui.kit.markup import h, to_html
from ui.records.statistics.figures import Series


def test_a_chart_of_ten_thousand_games_has_few_points():
    assert thinned([1, 2, 3]) == [1, 2, 3]
    assert len(thinned(range(10_000))) == MOST_POINTS
    assert len(to_html(line_chart("t", range(10_000), str, ("a", "b")), str)) < 4000


@pytest.mark.parametrize("count", [200, 50_000])
def test_a_chart_of_times_reaches_its_true_extremes_and_names_its_lines(count):
    times = [100 + index % 7 for index in range(count)]
    times[77], times[123] = 300, 20
    series = Series([], times)
    extremes, lines = (series.lows, series.highs), (series.trend, [*accumulate(series.lows, min)])
    labels = {"each": "Wins", "trend": "Mean", "best": "Best"}
    html = to_html(scatter_chart("t", extremes, lines, labels, str, ("a", "b")), str)
    assert re.findall(r">([^<]+)<", html) == ["t", "300", "20", "a", "b", "Wins", "Mean", "Best"]
    heights = {float(height) for height in re.findall(r" ([\d.]+)h0", html)}
    assert (min(heights), max(heights)) == (0, 100) and len(html) < 12_000


def test_markup_keeps_text_as_text():
    html = to_html(h("p.a.b", "<b>&", 0, None, False, title='"><i>', hidden=True, id=None), str)
    assert html == '<p title="&quot;&gt;&lt;i&gt;" hidden="" class="a b">&lt;b&gt;&amp;0</p>'

"""Markup and charts."""

from ui.kit.charts import MOST_POINTS, line_chart, mean, thinned
from ui.kit.markup import h, to_html


def test_a_chart_of_ten_thousand_games_has_few_points():
    assert thinned([1, 2, 3], mean) == [1, 2, 3]
    assert len(thinned(range(10_000), mean)) == MOST_POINTS
    assert len(to_html(line_chart("t", range(10_000), str, ("a", "b")), str)) < 4000


def test_markup_keeps_text_as_text():
    html = to_html(h("p.a.b", "<b>&", 0, None, False, title='"><i>', hidden=True, id=None), str)
    assert html == '<p title="&quot;&gt;&lt;i&gt;" hidden="" class="a b">&lt;b&gt;&amp;0</p>'

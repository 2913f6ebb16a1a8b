"""The table and the charts of the Train screen."""

from functools import partial

from engine.training.topics import TOPICS
from ui.browser.platform.locale import Locale
from ui.kit.charts import line_chart
from ui.kit.markup import Content, h
from ui.kit.widgets import or_dash, table
from ui.learn.advice.patterns import name_in_words
from ui.learn.train.progress import GAMES_IN_A_TREND, RECENT_ATTEMPTS, Progress


def topic_table(locale: Locale, progress: Progress) -> Content:
    t, games = locale.t, len(progress.recent_games)

    def row(topic: str) -> Content:
        attempts, accuracy, time_ms = progress.recent(topic)
        return h(
            "tr",
            h("th", t.say(name_in_words(topic)), scope="row"),
            h(
                "td",
                or_dash(accuracy, locale.percent),
                bool(attempts) and h("small", f" ({attempts})"),
            ),
            h("td", or_dash(time_ms, partial(_seconds, locale))),
            h("td", progress.missed[topic] if games else "–"),
        )

    headings = [t(f"train.column.{name}") for name in ("pattern", "accuracy", "speed", "missed")]
    last_games = t("train.last_games", count=games)
    missed = t("train.table.games", games=last_games) if games else t("train.table.no_games")
    return (
        table(t("train.progress"), headings, map(row, TOPICS), "topics"),
        h("p.note", f"{t('train.table.drills', count=RECENT_ATTEMPTS)} {missed}"),
    )


def topic_charts(locale: Locale, progress: Progress, topic: str) -> Content:
    t, days, charts = locale.t, progress.by_day(topic), []
    accuracies = {day: showing.accuracy or 0 for day, showing in days.items()}
    times = {day: showing.time_ms for day, showing in days.items() if showing.time_ms is not None}
    if len(accuracies) > 1:
        span = locale.day(min(days)), locale.day(max(days))
        title = t("train.column.accuracy")
        charts.append(line_chart(title, [*accuracies.values()], locale.percent, span, (0, 1)))
    if len(times) > 1:
        span = locale.day(min(times)), locale.day(max(times))
        title, seconds = t("train.column.speed"), partial(_seconds, locale)
        charts.append(line_chart(title, [*times.values()], seconds, span, (0, max(times.values()))))
    if len(misses := progress.misses_by_game(topic)) > 1:
        span = locale.date(misses[0][0]), locale.date(misses[-1][0])
        rates = [rate for _, rate in misses]
        title, scale = t("train.chart.missed", count=GAMES_IN_A_TREND), (0, max(rates) or 1)
        charts.append(line_chart(title, rates, lambda rate: locale.number(rate, 1), span, scale))
    return charts or h("p.note", t("train.chart.scant"))


def _seconds(locale: Locale, milliseconds: float) -> str:
    return locale.t("unit.seconds", value=locale.number(milliseconds / 1000, 1))

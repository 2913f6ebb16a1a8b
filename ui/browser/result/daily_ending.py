"""The part of the result card that only a solved daily board has."""

from ui.browser.kit.daily_parts import daily_status, week_strip
from ui.browser.navigator import Navigator
from ui.browser.platform.locale import Locale
from ui.kit.markup import Content, h, icon
from ui.result.daily_news import DailyNews, next_board


def daily_ending(locale: Locale, news: DailyNews, minutes_left: int, go: Navigator) -> Content:
    t, standing = locale.t, news.standing
    weekday = locale.day(str(news.record.day), weekday="long")
    comparison = news.comparison(lambda ms: t("unit.seconds", value=ms // 1000), weekday)
    style = "strong.cheer" if news.extends_streak else "strong"
    streak = h(style, bool(standing.streak) and icon("flame"), daily_status(t, standing))
    coming = (
        t.say(next_board(minutes_left))
        if standing.todays
        else h("button.link", t("daily.play"), type="button", on_click=go.play_daily)
    )
    return (
        h("div.streak-row", streak, week_strip(locale, standing)),
        h("p.note", comparison and f"{t.say(comparison)} ", coming),
    )

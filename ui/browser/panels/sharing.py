"""Sharing a solved daily board, from the result card or from the calendar."""

from ui.browser.navigator import Navigator
from ui.browser.platform.locale import Locale
from ui.records.record import Record


def share_daily(go: Navigator, locale: Locale, record: Record) -> None:
    again = "daily.share_second_try" if record.second_try else "daily.share"
    key = "daily.share_helped" if record.assisted else again
    text = locale.t(key, day=locale.day(str(record.day)), time=locale.duration(record.time_ms))
    go.share(text, f"?daily={record.day}")

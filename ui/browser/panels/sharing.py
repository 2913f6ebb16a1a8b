"""Sharing a solved daily board, from the result card or from the calendar."""

from ui.browser.navigator import Navigator
from ui.browser.platform.locale import Locale
from ui.records.history import Record


def share_daily(go: Navigator, locale: Locale, record: Record) -> None:
    key = "daily.share" if record.timed else "daily.share_helped"
    text = locale.t(key, day=locale.day(str(record.day)), time=locale.duration(record.time_ms))
    go.share(text, f"?daily={record.day}")

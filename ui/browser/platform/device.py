"""The browser's clocks, randomness and localStorage."""

import os
from datetime import date

import js
from pyodide.ffi import JsException

from ui.kit.signal import Signal


class BrowserPlatform:
    def __init__(self) -> None:
        self._performance = js.performance
        self._date = js.Date

    def steady(self) -> float:
        return float(self._performance.now())

    def wall(self) -> int:
        return int(self._date.now())

    def day_of(self, wall: int) -> date:
        moment = self._date.new(float(wall))
        return date(moment.getFullYear(), moment.getMonth() + 1, moment.getDate())

    def random_bytes(self, count: int) -> bytes:
        return os.urandom(count)


class LocalPreferences:
    """localStorage or sessionStorage, with memory standing in for whatever it will not take."""

    def __init__(self, area: str = "localStorage") -> None:
        # The storage is looked up by name when used, since a browser that blocks it throws on any
        # access.
        self._area = area
        self._refused: dict[str, str | None] = {}
        self.failed: Signal[[]] = Signal()

    def get(self, key: str) -> str | None:
        if key in self._refused:
            return self._refused[key]
        try:
            value = getattr(js, self._area).getItem(key)
        except (JsException, AttributeError):
            return None
        return value if isinstance(value, str) else None

    def set(self, key: str, value: str | None) -> None:
        try:
            if value is None:
                getattr(js, self._area).removeItem(key)
            else:
                getattr(js, self._area).setItem(key, value)
        except (JsException, AttributeError):
            self._refused[key] = value
            self.failed.emit()
        else:
            self._refused.pop(key, None)

"""What the interface needs from the device that it runs on."""

from datetime import date
from typing import Protocol


class TimeSource(Protocol):
    def steady(self) -> float:
        """Milliseconds that never jump, but may stop while the device sleeps."""

    def wall(self) -> int:
        """Milliseconds since 1970, by a clock that its owner may change."""

    def day_of(self, wall: int) -> date:
        """The date of a moment by the device's calendar."""


class Platform(TimeSource, Protocol):
    def random_bytes(self, count: int) -> bytes: ...


class Preferences(Protocol):
    """Small strings that can be read at once: localStorage, in a browser."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str | None) -> None: ...

"""A game's clock."""

from ui.kit.device import TimeSource


class Clock:
    """Moves and saves are stamped with the time `played`. The player sees the time `elapsed`."""

    def __init__(self, time: TimeSource, played: int = 0) -> None:
        self._time = time
        self._banked = played
        self._started: float | None = None
        self.penalty_ms = 0

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def elapsed(self) -> int:
        return self.played + self.penalty_ms

    @property
    def played(self) -> int:
        if self._started is None:
            return self._banked
        return self._banked + int(self._time.steady() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = self._time.steady()

    def stop(self, at: int | None = None) -> None:
        self._banked = self.played if at is None else at
        self._started = None

    def raise_to(self, played: int) -> None:
        self._banked += max(0, played - self.played)

    def reading(self) -> tuple[int, int]:
        """The time played and the wall time now, for `catch_up`."""
        return self.played, self._time.wall()

    def catch_up(self, reading: tuple[int, int]) -> None:
        """Add the time since a reading that the steady clock missed, asleep or unloaded."""
        played, wall = reading
        self.raise_to(played + self._time.wall() - wall)

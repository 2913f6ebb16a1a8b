"""A game's clock."""

from ui.kit.device import TimeSource


class Clock:
    def __init__(self, time: TimeSource, elapsed: int = 0) -> None:
        self._time = time
        self._banked = elapsed
        self._started: float | None = None

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def elapsed(self) -> int:
        if self._started is None:
            return self._banked
        return self._banked + int(self._time.steady() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = self._time.steady()

    def stop(self, at: int | None = None) -> None:
        self._banked = self.elapsed if at is None else at
        self._started = None

    def raise_to(self, elapsed: int) -> None:
        self._banked += max(0, elapsed - self.elapsed)

    def reading(self) -> tuple[int, int]:
        """The elapsed time and the wall time now, for `catch_up`."""
        return self.elapsed, self._time.wall()

    def catch_up(self, reading: tuple[int, int]) -> None:
        """Add the time since a reading that the steady clock missed, asleep or unloaded."""
        elapsed, wall = reading
        self.raise_to(elapsed + self._time.wall() - wall)

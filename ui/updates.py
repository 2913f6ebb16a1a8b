"""When the page asks for a new version, and when it moves to one."""

from collections.abc import Callable, Iterable
from typing import Protocol

from ui.game.session import Session
from ui.kit.device import TimeSource
from ui.kit.signal import Signal

CHECK_EVERY_MS = 3_600_000


class Versions(Protocol):
    """The service worker's side of an update."""

    changed: Signal[[]]

    @property
    def waiting(self) -> bool:
        """Whether a new version is installed and waits to take over."""

    @property
    def outdated(self) -> bool:
        """Whether a new version has taken over since this page loaded."""

    def check(self) -> None:
        """Ask the host for a new version."""

    def activate(self) -> None: ...

    def reload(self) -> None: ...


class Activity(Protocol):
    """Something that a reload would cut short."""

    # It may have stopped being busy.
    rested: Signal[[]]

    @property
    def busy(self) -> bool: ...


def update_when_idle(
    versions: Versions, activities: Iterable[Activity], soon: Callable[[Callable[[], None]], object]
) -> None:
    """Only when a reload would cost nothing. `soon` calls back after the present event."""
    watched = tuple(activities)

    def update_if_idle() -> None:
        if any(activity.busy for activity in watched):
            return
        if versions.outdated:
            versions.reload()
        elif versions.waiting:
            versions.activate()

    def consider() -> None:
        # Not at once: the click that closes one screen or notice often opens the next.
        if versions.outdated or versions.waiting:
            soon(update_if_idle)

    versions.changed.connect(consider)
    for activity in watched:
        activity.rested.connect(consider)


def check_between_games(
    versions: Versions,
    session: Session,
    time: TimeSource,
    later: Callable[[float, Callable[[], None]], object],
) -> None:
    """At most once an hour, for a tab that is never hidden or reloaded."""
    checked_at = time.wall()

    def check_if_due() -> None:
        nonlocal checked_at
        # The device's clock can be set back.
        is_due = abs(time.wall() - checked_at) >= CHECK_EVERY_MS
        if is_due and not session.in_play:
            checked_at = time.wall()
            versions.check()

    def every_hour() -> None:
        check_if_due()
        later(CHECK_EVERY_MS, every_hour)

    session.finished.connect(lambda _: check_if_due())
    session.replaced.connect(check_if_due)
    later(CHECK_EVERY_MS, every_hour)

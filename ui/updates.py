"""When the page moves to a new version: only when a reload would cost the player nothing."""

from collections.abc import Callable, Iterable
from typing import Protocol

from ui.kit.signal import Signal


class Versions(Protocol):
    """The service worker's side of an update."""

    changed: Signal[[]]

    @property
    def waiting(self) -> bool:
        """Whether a new version is installed and waits to take over."""

    @property
    def outdated(self) -> bool:
        """Whether a new version has taken over since this page loaded."""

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
    """`soon` calls back once the present event has been dealt with."""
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

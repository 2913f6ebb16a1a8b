"""When the page asks for a new version, and when it moves to one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ui.game.session import Session
from ui.kit.device import Preferences, TimeSource
from ui.kit.notices import Notices
from ui.kit.signal import Signal
from ui.kit.translation import Message

CHECK_EVERY_MS = 3_600_000
# How long a page must be left alone: in view, out of view, and with a game or a screen on it.
LULL_MS = 30_000
HIDDEN_LULL_MS = 2_000
ABSENCE_MS = 600_000
LOOK_EVERY_MS = 1_000
# A tab that is in use says so at each of its looks.
_OTHER_TAB_MS = 3 * LOOK_EVERY_MS
_UPDATED = "minesweeper.updated"

Later = Callable[[float, Callable[[], None]], object]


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


class Presence(Protocol):
    """Whether anyone is at this tab, or at another of the site's."""

    other_tab_used: Signal[[]]

    @property
    def hidden(self) -> bool: ...

    @property
    def last_input(self) -> float:
        """On the steady clock. Hiding or showing the tab is an input too."""

    def tell_other_tabs(self) -> None:
        """Emit their `other_tab_used`."""


class Lull:
    """A time at which a reload would disturb nobody, in this tab or another.

    It never cuts `work` short. What is `on_show` gives way to a long absence, or a tab that is
    always left on a game would never be updated.
    """

    def __init__(
        self,
        presence: Presence,
        time: TimeSource,
        *,
        work: Sequence[Activity],
        on_show: Sequence[Activity],
    ) -> None:
        self._presence = presence
        self._time = time
        self._work = work
        self._on_show = on_show
        self._rested_at = self._other_tab_at = time.steady()
        presence.other_tab_used.connect(self.wait_for_other_tabs)
        for activity in (*work, *on_show):
            activity.rested.connect(self._note_rest)

    def wait_for_other_tabs(self) -> None:
        self._other_tab_at = self._time.steady()

    def look(self) -> bool:
        """Whether it has come. A tab that is in use keeps the others waiting too."""
        presence, now = self._presence, self._time.steady()
        needed = HIDDEN_LULL_MS if presence.hidden else LULL_MS
        if any(activity.busy for activity in self._on_show):
            needed = ABSENCE_MS
        is_quiet = now - max(self._rested_at, presence.last_input) >= needed
        if is_quiet and not any(activity.busy for activity in self._work):
            return now - self._other_tab_at >= _OTHER_TAB_MS
        if not presence.hidden:
            presence.tell_other_tabs()
        return False

    def _note_rest(self) -> None:
        self._rested_at = self._time.steady()


def update_in_a_lull(versions: Versions, lull: Lull, tab: Preferences, later: Later) -> None:
    """`tab` holds what outlasts a reload of this tab alone."""
    looking = False

    def look() -> None:
        nonlocal looking
        has_come = lull.look()
        if has_come and versions.outdated:
            tab.set(_UPDATED, "1")
            versions.reload()
            return
        if has_come and versions.waiting:
            versions.activate()
        if looking := versions.outdated or versions.waiting:
            later(LOOK_EVERY_MS, look)

    def start_looking() -> None:
        nonlocal looking
        if not looking and (looking := versions.outdated or versions.waiting):
            # Every tab hears of a version at once, and one that is in use needs time to say so.
            lull.wait_for_other_tabs()
            later(LOOK_EVERY_MS, look)

    versions.changed.connect(start_looking)


def tell_if_updated(tab: Preferences, presence: Presence, notices: Notices) -> None:
    """Nobody was there for the update, so the notice waits for them."""
    if tab.get(_UPDATED):
        tab.set(_UPDATED, None)
        before = presence.last_input
        notices.show(
            Message("notice.updated"),
            seen=lambda: presence.last_input > before and not presence.hidden,
        )


def check_between_games(
    versions: Versions,
    session: Session,
    time: TimeSource,
    later: Later,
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

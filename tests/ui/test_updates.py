"""When a new version may take over."""

import asyncio

import pytest

from tests.ui.fakes import (
    FakePlatform,
    FakePreferences,
    in_loop,
    in_skipping_loop,
    settle,
    started,
)
from ui.kit.notices import Notices
from ui.kit.signal import Signal
from ui.updates import (
    ABSENCE_MS,
    CHECK_EVERY_MS,
    LOOK_EVERY_MS,
    LULL_MS,
    Lull,
    check_between_games,
    tell_if_updated,
    update_in_a_lull,
)

A_MOMENT_MS = 6000


class FakeVersions:
    def __init__(self):
        self.waiting = self.outdated = False
        self.changed, self.reloads, self.checks = Signal(), 0, 0

    def check(self):
        self.checks += 1

    def install(self):
        self.waiting = True
        self.changed.emit()

    def activate(self):
        self.waiting, self.outdated = False, True
        self.changed.emit()

    def reload(self):
        self.reloads += 1


class Overlay:
    """A screen or a notice."""

    def __init__(self):
        self.busy, self.rested = False, Signal()

    def show(self, shown):
        self.busy = shown
        if not shown:
            self.rested.emit()


class Window:
    """A tab in which a new version waits, and whoever is at it."""

    def __init__(self, time, tab=None, beside=None):
        self.time, self.hidden, self.last_input = time, False, time.steady()
        self.other_tab_used, self.versions, self.overlay = Signal(), FakeVersions(), Overlay()
        self.kept = FakePreferences()
        self.windows, self.timers = (beside.windows, beside.timers) if beside else ([], [])
        self.windows.append(self)
        work, session = (tab.activities, [tab.session]) if tab else ((), [])
        lull = Lull(self, time, work=work, on_show=[*session, self.overlay])
        update_in_a_lull(self.versions, lull, self.kept, lambda _, call: self.timers.append(call))
        self.versions.install()

    def tell_other_tabs(self):
        for window in self.windows:
            if window is not self:
                window.other_tab_used.emit()

    def touch(self, hidden=False):
        self.last_input, self.hidden = self.time.steady(), hidden

    def wait(self, milliseconds):
        for _ in range(milliseconds // LOOK_EVERY_MS):
            self.time.wait(LOOK_EVERY_MS)
            for _ in range(len(self.timers)):
                self.timers.pop(0)()


async def waiting_during_a_game():
    device, tab = await started()
    return tab, Window(device.time, tab)


@in_loop
async def test_an_update_does_not_follow_a_new_game_at_once_but_comes_in_a_lull_and_once():
    tab, window = await waiting_during_a_game()
    await tab.lose()
    window.wait(3 * LULL_MS)
    await tab.new_game()
    for _ in range(3):
        window.wait(LULL_MS - LOOK_EVERY_MS)
        window.touch()
    assert window.versions.waiting
    window.wait(2 * LULL_MS)
    assert window.versions.reloads == 1


def test_a_touch_after_the_new_version_has_taken_over_still_puts_the_reload_off():
    window = Window(FakePlatform())
    window.wait(LULL_MS)
    assert window.versions.outdated
    window.touch()
    window.wait(A_MOMENT_MS)
    assert not window.versions.reloads


def test_a_hidden_tab_is_updated_soon_unless_the_player_comes_straight_back():
    window = Window(FakePlatform())
    window.wait(A_MOMENT_MS)
    window.touch(hidden=True)
    window.wait(LOOK_EVERY_MS)
    window.touch()
    window.wait(A_MOMENT_MS)
    assert window.versions.waiting
    window.touch(hidden=True)
    window.wait(A_MOMENT_MS)
    assert window.versions.reloads


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("left_on", ["a game", "a result", "a screen"])
@in_loop
async def test_what_is_on_show_gives_way_only_to_a_long_absence(left_on, hidden):
    tab, window = await waiting_during_a_game()
    if left_on != "a game":
        await tab.lose()
    if left_on == "a screen":
        await tab.new_game()
        window.overlay.show(True)
    window.touch(hidden)
    window.wait(ABSENCE_MS - LOOK_EVERY_MS)
    assert window.versions.waiting
    window.wait(A_MOMENT_MS)
    assert window.versions.reloads


@in_loop
async def test_an_idle_tab_waits_for_a_game_in_another():
    time = FakePlatform()
    idle = Window(time)
    idle.touch(hidden=True)
    playing = Window(time, (await started())[1], beside=idle)
    idle.wait(3 * LULL_MS)
    assert idle.versions.waiting
    playing.touch(hidden=True)
    idle.wait(A_MOMENT_MS)
    assert idle.versions.reloads and not playing.versions.reloads


def test_two_idle_tabs_do_not_wait_for_each_other_for_ever():
    first = Window(FakePlatform())
    second = Window(first.time, beside=first)
    first.wait(LULL_MS + A_MOMENT_MS)
    assert first.versions.reloads and second.versions.reloads


@in_loop
async def test_an_update_waits_for_writes_that_are_held_in_memory_and_for_an_import():
    tab, window = await waiting_during_a_game()
    tab.database.writes_fail = True
    await tab.lose()
    await tab.new_game()
    window.wait(2 * ABSENCE_MS)
    assert window.versions.waiting
    imported = asyncio.Event()
    tab.transfer.start(imported.wait)
    tab.database.writes_fail = False
    await tab.store.write({})
    window.wait(2 * ABSENCE_MS)
    assert window.versions.waiting
    imported.set()
    await settle()
    window.wait(LULL_MS + A_MOMENT_MS)
    assert window.versions.reloads


@in_skipping_loop
async def test_the_page_says_once_that_it_was_updated_and_waits_until_someone_has_seen_that():
    window, notices = Window(FakePlatform()), Notices()
    tell_if_updated(window.kept, window, notices)
    assert not notices.busy
    window.wait(2 * LULL_MS)
    tell_if_updated(window.kept, window, notices)
    await asyncio.sleep(3605)
    window.touch()
    await asyncio.sleep(9)
    assert notices.current.message.key == "notice.updated"
    await asyncio.sleep(12)
    tell_if_updated(window.kept, window, notices)
    assert not notices.busy


@in_loop
async def test_a_tab_that_stays_open_asks_between_games_and_at_most_hourly():
    device, tab = await started()
    versions, timers = FakeVersions(), []
    check_between_games(versions, tab.session, device.time, lambda *timer: timers.append(timer))
    await tab.lose()
    await tab.new_game()
    assert versions.checks == 0

    await tab.get_under_way()
    device.time.wait(CHECK_EVERY_MS)
    timers.pop()[1]()
    assert versions.checks == 0
    await tab.lose()
    assert versions.checks == 1
    await tab.new_game()
    assert versions.checks == 1

    for checks in (2, 3):
        [(wait, ring)] = timers
        timers.clear()
        device.time.wait(wait)
        ring()
        assert versions.checks == checks

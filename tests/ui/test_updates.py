"""When a new version may take over."""

import asyncio

from tests.ui.fakes import (
    in_loop,
    settle,
    started,
)
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.updates import CHECK_EVERY_MS, check_between_games, update_when_idle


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


async def waiting_during_a_game():
    _, tab = await started()
    versions, overlay = FakeVersions(), Overlay()
    tab.switcher.undoable.connect(overlay.show)
    update_when_idle(versions, (*tab.activities, overlay), lambda call: spawn(soon(call)))
    versions.install()
    await settle()
    assert versions.waiting
    return tab, versions, overlay


async def soon(call):
    call()


@in_loop
async def test_an_update_waits_for_a_new_game_after_a_finished_one():
    tab, versions, _ = await waiting_during_a_game()
    await tab.lose()
    assert versions.waiting
    await tab.new_game()
    assert versions.reloads


@in_loop
async def test_an_update_waits_while_undo_is_offered_and_comes_when_the_notice_closes():
    tab, versions, overlay = await waiting_during_a_game()
    old = await tab.get_under_way()
    await tab.new_game()
    assert versions.waiting
    overlay.show(False)
    await settle()
    assert versions.reloads and await (await tab.reload()).in_picker() == {old.id: True}


@in_loop
async def test_the_click_that_closes_a_notice_and_undoes_is_not_met_by_a_reload():
    tab, versions, overlay = await waiting_during_a_game()
    await tab.get_under_way()
    await tab.new_game()
    overlay.show(False)
    tab.switcher.undo_new_game()
    await settle()
    assert versions.waiting and tab.play.status == "playing"


@in_loop
async def test_an_update_waits_for_writes_that_are_held_in_memory_and_for_an_import():
    tab, versions, _ = await waiting_during_a_game()
    tab.database.writes_fail = True
    await tab.lose()
    await tab.new_game()
    assert versions.waiting
    imported = asyncio.Event()
    tab.transfer.start(imported.wait)
    tab.database.writes_fail = False
    await tab.store.write({})
    for _ in range(5):
        await asyncio.sleep(0)
    assert versions.waiting
    imported.set()
    await settle()
    assert versions.reloads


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

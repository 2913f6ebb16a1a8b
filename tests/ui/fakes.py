"""Stand-ins for the browser: a clock that is moved by hand, memory, and a surface to play on."""

import asyncio
import functools
from hashlib import sha256

from engine import LEVELS
from ui.assembly import Parts
from ui.controls.viewport import Viewport
from ui.game.setup import Setup
from ui.kit.storage import MemoryStore
from ui.settings import Settings


def in_loop(test):
    """Lets a coroutine be a test."""

    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def settle():
    """Wait for everything that was spawned."""
    await asyncio.sleep(0)
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)
        for task in others:
            if not task.cancelled():
                task.result()


def drain(steps):
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return done.value


class FakePlatform:
    def __init__(self):
        self.steady_ms, self.wall_ms, self._draws = 0, 1_800_000_000_000, 0

    def steady(self):
        return self.steady_ms

    def wall(self):
        return self.wall_ms

    def wait(self, milliseconds):
        self.steady_ms += milliseconds
        self.wall_ms += milliseconds

    def random_bytes(self, count):
        self._draws += 1
        return sha256(str(self._draws).encode()).digest()[:count]


class FakePreferences(dict):
    def set(self, key, value):
        self[key] = value


class FillableStore(MemoryStore):
    full = False

    def write(self, put, drop=()):
        if not self.full:
            return super().write(put, drop)
        refused = asyncio.get_running_loop().create_future()
        refused.set_result(False)
        return refused


class Device:
    """What outlasts a tab: its storage and its clocks."""

    def __init__(self):
        self.store, self.preferences, self.time = FillableStore(), FakePreferences(), FakePlatform()

    async def tab(self, setup=None):
        setup = setup or Setup(LEVELS["expert"])
        tab = Tab(self)
        await tab.session.switch(setup)
        return tab


class FakeCourier:
    """Holds results as the outbox's script does, and sends none."""

    def __init__(self):
        self.results, self.answers, self.full, self.nudges = [], [], False, 0

    def add(self, entry):
        if not self.full and all(known["id"] != entry["id"] for known in self.results):
            self.results.append({**entry, "attempts": 0})
        return asyncio.sleep(0, not self.full)

    async def read(self):
        return list(self.results), [dict(answer) for answer in self.answers]

    def nudge(self, afresh):
        self.nudges += 1

    def mark_seen(self, ids):
        for answer in self.answers:
            answer["seen"] |= answer["id"] in ids


class Tab(Parts):
    def __init__(self, device, server=None):
        super().__init__(device.time, device.preferences, device.store, server)
        self.notices, self.undo_offers, self.results = [], [], []
        self.session.noticed.connect(lambda message: self.notices.append(message.key))
        self.saves.set_aside.connect(lambda: self.notices.append("set aside"))
        self.session.undoable.connect(self.undo_offers.append)
        self.recorder.recorded.connect(lambda _, result: self.results.append(result))

    @property
    def play(self):
        return self.session.play

    @property
    def mines(self):
        game = self.play.game
        return game.grid.cells(game.board.mine_mask & ~game.flags)

    def act(self, intent, cell=(4, 4), device="mouse"):
        self.session.act(intent, cell, device)

    def flag(self, count=1):
        for cell in self.mines[:count]:
            self.act("mark", cell)

    async def win(self):
        game = self.play.game
        for cell in game.grid.cells(game.board.safe):
            if not game.is_open(*cell):
                self.act("open", cell)
        await settle()

    async def lose(self):
        self.act("open", self.mines[0])
        await settle()


class FakeSurface:
    """A board of 40-pixel cells whose corner is at (6, 6)."""

    def __init__(self, game=None, size=(9, 9), flag_mode=False):
        self.settings = Settings(FakePreferences())
        self.settings.set("flag_mode", flag_mode)
        self.viewport = Viewport()
        self.viewport.lay_out(size, (size[0] * 40 + 12, size[1] * 40 + 12), 0, 40, 1)
        self.game = game
        self.acts = []

    def act(self, intent, cell, device):
        self.acts.append((intent, cell))

    def view_moved(self, *, settled):
        self.settled = settled


def at(x, y):
    """The middle of a cell of a FakeSurface."""
    return 26 + 40 * x, 26 + 40 * y

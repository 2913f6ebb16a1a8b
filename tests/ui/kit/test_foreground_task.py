import asyncio
from contextlib import contextmanager

from tests.ui.fakes import in_loop
from ui.kit.foreground_task import ForegroundTask


class Desk:
    """Its clock moves on a millisecond with each step of work."""

    def __init__(self):
        self.now, self.bars, self.shares, self.results = 0, 0, [], []
        self.foreground_task = ForegroundTask(self, self.show_progress)

    def steady(self):
        return self.now

    @contextmanager
    def show_progress(self):
        self.bars += 1
        try:
            yield self.shares.append
        finally:
            self.bars -= 1

    def start(self, steps):
        def work():
            for step in range(steps):
                self.now += 1
                yield step / steps
            return steps

        self.foreground_task.start(work(), self.results.append)


@in_loop
async def test_short_work_is_done_at_once_with_no_bar():
    desk = Desk()
    desk.start(5)
    assert (desk.results, desk.foreground_task.busy, desk.shares) == ([5], False, [])


@in_loop
async def test_long_work_shows_progress_and_gives_way_to_newer_work():
    desk = Desk()
    desk.start(10_000)
    await asyncio.sleep(0)
    # The turn in which the bar appears is left to the page.
    assert (desk.bars, desk.shares) == (1, [])
    while not desk.shares:
        await asyncio.sleep(0)
    assert (desk.bars, desk.results) == (1, [])
    desk.start(60)
    while desk.foreground_task.busy:
        await asyncio.sleep(0)
    assert (desk.bars, desk.results) == (0, [60])

"""The answer to the editor's position, worked out in slices and dropped at the next change."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from engine.grid import Cell
from engine.position import Position
from engine.slices import Slices
from engine.solver.budget import DEFAULT_STEPS
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import in_slices, later, spawn
from ui.learn.advice.advice_pages import AdvicePages
from ui.learn.analysis import findings
from ui.learn.analysis.editor import Editor
from ui.learn.analysis.findings import CellReport, Count, Outlook
from ui.learn.analysis.game_guard import Withheld

T = TypeVar("T")

# The last answer stays on show for this long, so that quick work causes no flicker.
_PATIENCE_MS = 150


class Analyser:
    """`count`, `outlook` and `report` come in that order, and are never of an earlier position."""

    def __init__(
        self,
        editor: Editor,
        time: TimeSource,
        withholds: Callable[[Position], Awaitable[Withheld | None]],
        drawn: Callable[[], Awaitable[object]],
        steps: int = DEFAULT_STEPS,
    ) -> None:
        """`drawn` waits until a change has reached the screen, so that no work delays it."""
        self._editor = editor
        self._time = time
        self._withholds = withholds
        self._drawn = drawn
        self._steps = steps
        self._answering: asyncio.Task[None] | None = None
        self._reporting: asyncio.Task[None] | None = None
        self._patience: asyncio.Handle | None = None
        self.withheld: Withheld | None = None
        self.count: Count | None = None
        self.outlook: Outlook | None = None
        self.chosen: Cell | None = None
        self.report: CellReport | None = None
        self.proof: AdvicePages | None = None
        # The odds are known, and more is to come.
        self.counted: Signal[[]] = Signal()
        # There is something new to say, if only that the work is taking a while.
        self.changed: Signal[[]] = Signal()
        editor.changed.connect(self.start)

    @property
    def busy(self) -> bool:
        return bool(self._answering or self._reporting)

    @property
    def subject(self) -> Cell | None:
        """The cell that is spoken of: the one that the player chose, or else the best."""
        best = self.outlook and self.outlook.best
        return self.chosen or (best.cell if best else None)

    def start(self) -> None:
        self.stop()
        self.count = self.outlook = self.chosen = self.report = self.proof = None
        self.withheld = None
        self._answering = spawn(self._answer(self._editor.position))
        self._tell()

    def stop(self) -> None:
        for work in (self._answering, self._reporting, self._patience):
            if work:
                work.cancel()
        self._answering = self._reporting = self._patience = None

    def choose(self, cell: Cell | None) -> None:
        """An open cell, or the chosen one again, leads back to the best."""
        is_new = cell and cell != self.chosen and not self._editor.position.is_open(*cell)
        self.chosen = cell if is_new else None
        self._report_on_subject()
        self._tell()

    def go_on(self, number: int) -> None:
        """Suppose that the subject shows this number, if it can."""
        if self.report and number in (self.report.chances or ()):
            self._editor.go_on(self.report.cell, number)

    def turn_proof(self) -> None:
        """To the next step, or from the last to the first."""
        if proof := self.proof:
            (proof.go_to_earlier_steps if proof.is_over else proof.go_on)()
            self.changed.emit()

    async def _answer(self, position: Position) -> None:
        await self._drawn()
        self.withheld = await self._withholds(position)
        if not self.withheld:
            self.count = await self._do(findings.count(position, self._steps))
            self.counted.emit()
            self._report_on_subject()
            self._tell()
            self.outlook = await self._do(findings.look_ahead(self.count, self._steps))
            self._report_on_subject()
        self._answering = None
        self._tell()

    def _report_on_subject(self) -> None:
        cell, count = self.subject, self.count
        if self.report and self.report.cell == cell:
            return
        if self._reporting:
            self._reporting.cancel()
        self._reporting = self.report = self.proof = None
        if cell and count and not count.conflict:
            self._reporting = spawn(self._report_on(count, cell))

    async def _report_on(self, count: Count, cell: Cell) -> None:
        self.report = await self._do(findings.report_on(count, cell, self._steps))
        self.proof = AdvicePages(self.report.steps) if self.report.steps else None
        self._reporting = None
        self._tell()

    async def _do(self, work: Slices[T]) -> T:
        return await in_slices(work, self._time)

    def _tell(self) -> None:
        """At once if the work is done, and otherwise once it has taken too long."""
        if not self.busy:
            self.stop()
            self.changed.emit()
        elif self._patience is None:
            self._patience = later(_PATIENCE_MS, self._lose_patience)

    def _lose_patience(self) -> None:
        self._patience = None
        self.changed.emit()

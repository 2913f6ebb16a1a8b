"""The position on the analysis board: its edits, and the numbers that are tried on top of it."""

from collections import deque
from collections.abc import Iterable, Sequence

from engine.grid import Cell
from engine.position import Position
from ui.kit.signal import Signal
from ui.learn.analysis.draft import Draft

# A cell, and the number that it is supposed to show.
Try = tuple[Cell, int]

_MOST_UNDOS = 1000


class Editor:
    def __init__(
        self, draft: Draft, tried: Sequence[Try] = (), replaced: Draft | None = None
    ) -> None:
        self.draft = draft
        self.tried = list(tried)
        # What the last position that was brought in took the place of. It is kept for Undo.
        self.replaced = replaced
        self._earlier: deque[Draft] = deque([replaced] if replaced else [], maxlen=_MOST_UNDOS)
        self._later: list[Draft] = []
        # The draft from before the stroke that is under way.
        self._before_stroke: Draft | None = None
        self.changed: Signal[[]] = Signal()

    @property
    def position(self) -> Position:
        """The draft's, with the tried cells open."""
        position = self.draft.position
        for cell, number in self.tried:
            position = position.showing(position.grid.index(*cell), number)
        return position

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def replace(self, draft: Draft) -> None:
        """One step, which can be undone like any other."""
        self.end_stroke()
        if not draft.is_same_as(self.draft):
            self._remember(self.draft)
            self._show(draft)
        elif self.tried:
            self._show(self.draft)

    def bring_in(self, draft: Draft) -> None:
        if not (self.draft.is_empty or draft.is_same_as(self.draft)):
            self.replaced = self.draft
        self.replace(draft)

    def paint(self, cell: Cell, face: str) -> None:
        self.replace(self.draft.painted([cell], face))

    def stroke(self, cells: Iterable[Cell], face: str) -> None:
        """All that is painted until `end_stroke` is undone as one step."""
        draft = self.draft.painted(cells, face)
        if not draft.is_same_as(self.draft):
            if self._before_stroke is None:
                self._before_stroke = self.draft
                self._remember(self.draft)
            self._show(draft)

    def end_stroke(self) -> None:
        self._before_stroke = None

    def drop_stroke(self) -> None:
        """It was no stroke after all, but half of a pinch."""
        if self._before_stroke:
            self.end_stroke()
            self._show(self._earlier.pop())

    def undo(self) -> None:
        self.end_stroke()
        if self._earlier:
            self._later.append(self.draft)
            self._show(self._earlier.pop())

    def redo(self) -> None:
        if self._later:
            self._earlier.append(self.draft)
            self._show(self._later.pop())

    def go_on(self, cell: Cell, number: int) -> None:
        self.tried.append((cell, number))
        self.changed.emit()

    def go_back(self) -> None:
        if self.tried:
            self.tried.pop()
            self.changed.emit()

    def _remember(self, draft: Draft) -> None:
        self._earlier.append(draft)
        self._later.clear()

    def _show(self, draft: Draft) -> None:
        self.draft, self.tried = draft, []
        self.changed.emit()

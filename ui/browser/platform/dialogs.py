"""The dialogs that are open, and the language that they are drawn in."""

from typing import Protocol

from ui.browser.platform.locale import Locale
from ui.kit.signal import Signal


class Dialog(Protocol):
    def close(self) -> None: ...


class Dialogs:
    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self._open: list[Dialog] = []
        self.opened: Signal[[]] = Signal()
        # The last one has closed.
        self.rested: Signal[[]] = Signal()

    @property
    def busy(self) -> bool:
        return bool(self._open)

    def add(self, dialog: Dialog) -> None:
        self._open.append(dialog)
        self.opened.emit()

    def remove(self, dialog: Dialog) -> None:
        self._open.remove(dialog)
        if not self._open:
            self.rested.emit()

    def close_all(self) -> None:
        while self._open:
            self._open[-1].close()

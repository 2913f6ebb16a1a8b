"""Whether anyone is at this tab, and word of that between the site's tabs."""

import js

from ui.browser.platform.dom import Listeners, document
from ui.kit.signal import Signal


class TabPresence:
    def __init__(self, site: str) -> None:
        self.other_tab_used: Signal[[]] = Signal()
        self._tabs = js.BroadcastChannel.new(f"minesweeper.in-use@{site}")
        Listeners().on(self._tabs, "message", lambda _: self.other_tab_used.emit())

    @property
    def hidden(self) -> bool:
        return bool(document.hidden)

    @property
    def last_input(self) -> float:
        return float(js.minesweeperShell.lastInput)

    def tell_other_tabs(self) -> None:
        self._tabs.postMessage(0)

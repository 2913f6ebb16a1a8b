"""Records: History and Statistics as two tabs of one screen, whose address follows the tab."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from engine import LEVELS
from ui.assembly import Parts
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import by_id
from ui.browser.records.history_tab import HistoryTab
from ui.browser.records.statistics_tab import StatisticsTab
from ui.game.boards.setup import Setup
from ui.kit.markup import Content, h
from ui.kit.widgets import tab_id, tab_list, tab_reached
from ui.online.sync.schedule import Sync
from ui.records.history.history import History

_PANEL = "records-panel"


class Tab(Protocol):
    """`read`, `contents` and `after_drawing` are as on a RecordsScreen."""

    async def read(self) -> None: ...

    def bar(self) -> Content:
        """The controls at the top."""

    def drawer(self) -> Content:
        """What lies under the bar, and is left alone when the games are drawn again."""

    def contents(self) -> Content: ...

    async def after_drawing(self) -> None: ...


class TabsScreen(RecordsScreen):
    title = "records.title"
    style = "tall wide broad records"

    def __init__(
        self,
        go: Navigator,
        history: History,
        sync: Sync | None,
        history_tab: Callable[[RecordsScreen], HistoryTab],
        statistics_tab: Callable[[RecordsScreen], StatisticsTab],
    ) -> None:
        super().__init__(go, history, sync)
        self._history_tab = history_tab(self)
        self._tabs: dict[str, Tab] = {
            "history": self._history_tab,
            "statistics": statistics_tab(self),
        }
        # The panel keeps the tab that was left until the chosen one is read, so it never flashes.
        self._chosen = self._shown = "history"

    def open(self, address: str | None) -> None:
        # Forward can lead to an entry that was made under the other tab.
        if self._tabs.keys().isdisjoint(self.dialogs.addresses):
            self._chosen = self._shown = address or self._chosen
            super().open(address)

    def opened(self) -> None:
        super().opened()
        self._history_tab.opened()
        self.listeners.on_key(self.element, self._key_pressed)

    def beside_title(self) -> Content:
        return h("div", self._tab_list(), id="records-tabs")

    def body(self) -> Content:
        named = {"role": "tabpanel", "aria_labelledby": tab_id(self._chosen)}
        panel = h("div.stack", self._panel(), id=_PANEL, inert=self._is_changing, **named)
        return self.sync_report.part(), self.reading.part(), panel

    async def read(self) -> None:
        await self._tabs[self._chosen].read()

    def contents(self) -> Content:
        return self._tabs[self._shown].contents()

    async def after_drawing(self) -> None:
        await self._tabs[self._shown].after_drawing()

    def draw_games(self) -> None:
        if not (self.closed or self._is_changing):
            self.region.update("records-bar", self._bar())
            self.region.update("records-games", self.games_part())

    def draw_what_was_read(self) -> None:
        if not self._is_changing:
            self.draw_games()
            return
        self._shown = self._chosen
        self.region.update(_PANEL, self._panel())
        by_id(_PANEL).removeAttribute("inert")
        self.scroll_to_top()

    def reread_soon(self) -> None:
        # An import rereads the history itself when it ends.
        if not self._history_tab.importing:
            super().reread_soon()

    @property
    def _is_changing(self) -> bool:
        return self._shown != self._chosen

    def _tab_list(self) -> Content:
        titles = {name: self.t(f"{name}.title") for name in self._tabs}
        return tab_list(self.heading(), titles, self._chosen, self._choose, _PANEL)

    def _panel(self) -> Content:
        return (
            h("div.saved", self._bar(), id="records-bar"),
            self._tabs[self._shown].drawer(),
            h("div.stack", self.games_part(), id="records-games"),
        )

    def _bar(self) -> Content:
        return not self.failed and self._tabs[self._shown].bar()

    def _key_pressed(self, event: Any) -> None:
        # Alt with an arrow is the browser's Back or Forward.
        if event.target.id != tab_id(self._chosen) or event.altKey or event.metaKey:
            return
        if name := tab_reached([*self._tabs], self._chosen, event.key):
            event.preventDefault()
            self._choose(name)

    def _choose(self, name: str) -> None:
        if name == self._chosen:
            return
        self._chosen = name
        self.move_to(name)
        self.region.update("records-tabs", self._tab_list())
        by_id(tab_id(name)).focus()
        by_id(_PANEL).setAttribute("aria-labelledby", tab_id(name))
        by_id(_PANEL).toggleAttribute("inert", self._is_changing)
        self.reload()


def _play(go: Navigator, parts: Parts, mode: str | None = None) -> None:
    """Leave for a board that can be played, and of this mode if that is a level."""
    play = parts.session.play
    go.dialogs.close_all()
    if mode in LEVELS and mode != play.setup.mode:
        parts.switcher.switch(Setup(LEVELS[mode]))
    elif play.over:
        parts.switcher.new_game()


def build(app: App, dropped: list[Any] | None = None) -> TabsScreen:
    parts, session = app.parts, app.parts.session
    play = partial(_play, app.go, parts)
    # Practice never counts, so its statistics would stay empty for ever.
    setup = session.play.setup if session.play.kind.counted else session.own_level

    def history_tab(screen: RecordsScreen) -> HistoryTab:
        importer, asked = parts.replay_importer, parts.arrangement
        return HistoryTab(screen, parts.adoption(), importer, asked, app.tell, play, dropped)

    def statistics_tab(screen: RecordsScreen) -> StatisticsTab:
        return StatisticsTab(screen, parts.judgements, setup.mode, play)

    return TabsScreen(app.go, parts.history, app.sync, history_tab, statistics_tab)

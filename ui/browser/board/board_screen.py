"""A screen with a board of its own."""

from ui.browser.board.stage import Stage
from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners
from ui.kit.markup import Content
from ui.kit.widgets import mode_switch
from ui.settings import Settings


class BoardScreen(Screen):
    """Its `body` holds one `stage_markup`. The stage is made anew when the language changes."""

    stage: Stage

    def __init__(self, go: Navigator, settings: Settings) -> None:
        super().__init__(go)
        self.settings = settings
        self.stage_listeners = Listeners()
        self.listeners.until_closed(self.stage_listeners.close)

    def opened(self) -> None:
        self.listeners.until_closed(self.locale.changed.connect(self._mount))
        self._mount()

    def mounted(self) -> None:
        """Show the board on a new `stage`, and draw all that `body` leaves empty."""
        raise NotImplementedError

    def toggle_flag_mode(self) -> None:
        self.settings.set("flag_mode", not self.settings.flag_mode)

    def flag_mode_switch(self) -> Content:
        return mode_switch(self.t("bar.flag_mode"), self.settings.flag_mode, self.toggle_flag_mode)

    def _mount(self) -> None:
        self.stage_listeners.close()
        element = self.element.querySelector(".stage")
        self.stage = Stage(element, self.settings, self.locale, self.stage_listeners)
        self.mounted()

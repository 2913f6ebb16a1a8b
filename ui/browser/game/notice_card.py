"""The card under the board that shows the current notice."""

from ui.browser.game.strip import Strip
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.kit.markup import h
from ui.kit.notices import Notices
from ui.kit.widgets import tool


class NoticeCard:
    def __init__(self, notices: Notices, locale: Locale, strip: Strip) -> None:
        self._notices = notices
        self._locale = locale
        self._strip = strip
        self._region = Region(by_id("notice"), Listeners())
        notices.changed.connect(self._follow)
        locale.changed.connect(lambda: self._follow(asked=False))

    def _follow(self, asked: bool) -> None:
        if asked:
            self._strip.give_room_back()
            self._draw()
        else:
            with self._strip.changing_unasked():
                self._draw()

    def _draw(self) -> None:
        notices, t = self._notices, self._locale.t
        if notices.current is None:
            self._region.show()
            return
        message, action, _ = notices.current
        close = tool(t("action.dismiss"), "close", notices.dismiss)
        button = action and h("button.button", t(action.label), on_click=notices.act)
        self._region.show(h("div.card.line.toast", h("p", t.say(message)), button, close))

"""A newcomer's cards: the offer of the lesson, and the tip on how to open a cell."""

from ui.browser.game.strip import Strip
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.game.session import Session
from ui.kit.markup import h
from ui.kit.widgets import button, tool
from ui.learn.newcomer import Newcomer
from ui.settings import Settings


class Welcome:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        newcomer: Newcomer,
        strip: Strip,
        locale: Locale,
        go: Navigator,
    ) -> None:
        self._settings = settings
        self._newcomer = newcomer
        self._strip = strip
        self._locale = locale
        listeners = Listeners()
        self._tip = Region(by_id("tip"), listeners)
        listeners.on(by_id("welcome-accept"), "click", lambda _: go.guide())
        listeners.on(by_id("welcome-dismiss"), "click", lambda _: self.end())
        session.finished.connect(lambda _: self.end())
        settings.changed.connect(self._setting_changed)
        newcomer.changed.connect(self._tip_changed)
        session.replaced.connect(self._draw)
        locale.changed.connect(self._draw)

    def end(self) -> None:
        if not self._settings.welcomed:
            self._settings.set("welcomed", True)
            self._strip.give_room_back()

    def _setting_changed(self, name: str) -> None:
        if name == "welcomed":
            self._tip_changed()

    def _tip_changed(self) -> None:
        # The offer of the lesson does not come back once the tip has taken its place.
        if self._newcomer.tip and not self._settings.welcomed:
            self._settings.set("welcomed", True)
        with self._strip.changing_unasked():
            self._draw()

    def _draw(self) -> None:
        t, tip = self._locale.t, self._newcomer.tip
        by_id("welcome").hidden = self._settings.welcomed
        by_id("welcome-text").textContent = t.say(self._newcomer.welcome)
        self._tip.show(
            tip
            and h(
                "div.card.line",
                h("p", t.say(tip)),
                button(t(f"{tip.key}.classic"), self._choose_classic, "primary"),
                tool(t("action.dismiss"), "close", self._dismiss_tip),
            )
        )

    def _choose_classic(self) -> None:
        self._settings.set("flag_mode", False)
        self._dismiss_tip()

    def _dismiss_tip(self) -> None:
        self._newcomer.dismiss_tip()
        self._strip.give_room_back()

"""What a friend's link opens on: who asks what."""

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.game.boards.setup import Setup
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import actions, button
from ui.settings import Settings
from ui.together.current_race import CurrentRace
from ui.together.ghost import Ghost
from ui.together.race_links import starting_time
from ui.together.race_words import fine_print, invitation, name_of


class InvitationScreen(Screen):
    style = "invitation"

    def __init__(
        self, go: Navigator, race: CurrentRace, settings: Settings, setup: Setup, rival: Ghost
    ) -> None:
        super().__init__(go)
        self._race = race
        self._settings = settings
        self._setup = setup
        self._rival = rival

    def heading(self) -> str:
        return self.t("invitation.title", name=name_of(self._rival, "invitation.friend"))

    def opened(self) -> None:
        self.listeners.until_closed(self._race.changed.connect(self.redraw))

    def body(self) -> Content:
        t, locale, setup, rival = self.t, self.locale, self._setup, self._rival
        ask, *rules = map(t.say, invitation(setup, rival, locale.duration, locale.percent))
        notes = [*rules, *map(t.say, fine_print(rival, starting_time(setup), locale.duration))]
        is_new, earlier = not self._settings.welcomed, self._race.earlier
        gestures = t("mode.flag_on" if self._settings.flag_mode else "mode.flag_off")
        return (
            h("div.ask", h("span.emblem", icon("race")), h("p", ask)),
            h("p.note", t("invitation.played") if earlier else " ".join(notes)),
            is_new and h("p", h("strong", gestures)),
            actions(
                is_new and button(t("invitation.teach"), self.go.guide),
                button(t("invitation.start"), self.close, "" if earlier else "primary"),
                earlier and button(t("race.see_result"), self._see_result, "primary"),
            ),
        )

    def close(self) -> None:
        # The lesson has been offered here, and is not offered again under the board.
        self._settings.set("welcomed", True)
        super().close()

    def _see_result(self) -> None:
        if earlier := self._race.earlier:
            self.close()
            self.go.race_result(self._rival, earlier)


def build(app: App, rival: Ghost) -> InvitationScreen:
    parts = app.parts
    setup = parts.session.play.setup
    return InvitationScreen(app.go, parts.current_race, parts.settings, setup, rival)

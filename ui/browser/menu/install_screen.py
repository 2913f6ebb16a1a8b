"""Installing the game as an app."""

import js

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button


class InstallScreen(Screen):
    title = "install.title"

    def __init__(self, go: Navigator, signed_in: bool) -> None:
        super().__init__(go)
        self._signed_in = signed_in

    def body(self) -> Content:
        t = self.t
        if not js.isSecureContext:
            return h("p", t("install.insecure"))
        offered = getattr(js.minesweeperShell, "installPrompt", None)
        install = actions(button(t("install.title"), self._install, "primary", "download"))
        return (
            h("p", t("install.text")),
            self._signed_in and h("p.banner", t("install.key")),
            self._signed_in and button(t("pairing.add"), self.go.add_device),
            not self._signed_in and h("p.banner", t("install.backup")),
            not self._signed_in and button(t("data.export"), self.go.save_backup),
            install if offered else h("p.note", t("install.manual")),
        )

    def _install(self) -> None:
        # A browser's offer can be taken up only once.
        js.minesweeperShell.installPrompt.prompt()
        js.minesweeperShell.installPrompt = None
        self.close()


def build(app: App) -> InstallScreen:
    connection = app.parts.connection
    return InstallScreen(app.go, bool(connection and connection.account.key))

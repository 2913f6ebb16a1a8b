"""The ways to keep one's games where the browser may delete them."""

import js

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import button
from ui.online.account import Account


class SafekeepingScreen(Screen):
    title = "keep.title"

    def __init__(self, go: Navigator, account: Account | None) -> None:
        super().__init__(go)
        self._account = account

    def body(self) -> Content:
        t, go, profile = self.t, self.go, self._account and self._account.profile
        needs_email = bool(profile and not profile.get("email"))
        return (
            h("p", t("keep.text"), needs_email and f" {t('keep.key')}"),
            needs_email and button(t("keep.email"), go.add_email, "primary", "user"),
            js.isSecureContext and button(t("install.title"), go.install, symbol="download"),
            button(t("data.export"), go.save_backup, symbol="archive"),
        )


def build(app: App) -> SafekeepingScreen:
    connection = app.parts.connection
    return SafekeepingScreen(app.go, connection.account if connection else None)

"""The ways to keep one's games where the browser may delete them."""

import js

from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.kit.markup import Content, h
from ui.kit.widgets import button
from ui.online.account import Account


class SafekeepingScreen(Screen):
    title = "keep.title"

    def __init__(self, dialogs: Dialogs, go: Navigator, account: Account | None) -> None:
        super().__init__(dialogs)
        self.go = go
        self._account = account

    def body(self) -> Content:
        t, go, profile = self.t, self.go, self._account and self._account.profile
        needs_email = bool(profile and not profile.get("email"))
        return (
            h("p", t("keep.text"), needs_email and f" {t('keep.key')}"),
            needs_email
            and button(t("keep.email"), lambda: go.account(login=True), "primary", "user"),
            js.isSecureContext and button(t("install.title"), go.install, symbol="download"),
            button(t("data.export"), lambda: go.backup(save=True), symbol="archive"),
        )

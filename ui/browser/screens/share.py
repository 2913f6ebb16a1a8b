"""A text and a link, to copy or to hand to another app."""

from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.transfer import can_share, copy_text, share_text, site_address
from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button


class ShareScreen(Screen):
    title = "share.title"

    def __init__(self, dialogs: Dialogs, text: str, query: str) -> None:
        super().__init__(dialogs)
        self._text = text
        self._link = site_address(query)

    def body(self) -> Content:
        t, whole = self.t, f"{self._text}\n{self._link}"
        return (
            h("p", self._text),
            h("code.key", self._link, tabindex="0"),
            actions(
                can_share()
                and button(t("share.title"), lambda: share_text(whole), "primary", "share"),
                button(
                    t("share.copy"), lambda: self._copy(whole), "" if can_share() else "primary"
                ),
                button(t("share.copy_link"), lambda: self._copy(self._link)),
            ),
            h("p.status", id="share-status", role="status"),
        )

    async def _copy(self, text: str) -> None:
        done = "share.copied" if await copy_text(text) else "share.copy_by_hand"
        self.region.update("share-status", self.t(done))

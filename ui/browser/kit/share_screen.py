"""A text and a link, to copy or to hand to another app."""

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.transfer import can_share, copy_text, share_text, site_address
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button


class ShareScreen(Screen):
    title = "share.title"

    def __init__(self, go: Navigator, query: str) -> None:
        super().__init__(go)
        self._link = site_address(query)

    def words(self) -> str:
        return self.t("replay.challenge.text")

    def change_link(self, query: str) -> None:
        self._link = site_address(query)
        self.region.update("share-link", self._link)
        self.region.update("share-status")

    def body(self) -> Content:
        def whole() -> str:
            return f"{self.words()}\n{self._link}"

        t = self.t
        return (
            h("p", self.words()),
            h("code.key", self._link, id="share-link", tabindex="0"),
            actions(
                can_share()
                and button(t("share.title"), lambda: share_text(whole()), "primary", "share"),
                button(
                    t("share.copy"), lambda: self._copy(whole()), "" if can_share() else "primary"
                ),
                button(t("share.copy_link"), lambda: self._copy(self._link)),
            ),
            h("p.status", id="share-status", role="status"),
        )

    async def _copy(self, text: str) -> None:
        done = "share.copied" if await copy_text(text) else "share.copy_by_hand"
        self.region.update("share-status", self.t(done))


def build(app: App, query: str) -> ShareScreen:
    return ShareScreen(app.go, query)

"""A position on its way out: as a link, or as text that `minesweeper solve` reads."""

from engine.formats import write_position
from engine.position import Position
from ui.browser.kit.share_screen import ShareScreen
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import by_id
from ui.browser.platform.transfer import copy_text
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button
from ui.learn.analysis.position_link import link_to


class SendScreen(ShareScreen):
    def __init__(self, go: Navigator, position: Position) -> None:
        self._query = link_to(position)
        super().__init__(go, self._query or "")
        self._text = write_position(position.view(), position.mines)

    def words(self) -> str:
        return self.t("analysis.share.text")

    def body(self) -> Content:
        t = self.t
        return (
            super().body() if self._query else h("p", t("analysis.share.too_large")),
            actions(
                button(t("analysis.copy_text"), self._copy_text, "" if self._query else "primary")
            ),
            h("div.stack", id="analysis-copied", role="status"),
        )

    def _copy_text(self) -> None:
        copy_text(self._text, self._tell_of_text)

    def _tell_of_text(self, copied: bool) -> None:
        t = self.t
        if self.closed:
            return
        if copied:
            self.region.update("analysis-copied", h("p.status", t("share.copied")))
        else:
            label = t("share.copy_by_hand")
            box = h(
                "textarea",
                self._text,
                id="analysis-by-hand",
                rows="5",
                wrap="off",
                readonly=True,
                aria_label=label,
            )
            self.region.update("analysis-copied", h("p.note", label), box)
            by_id("analysis-by-hand").focus()
            by_id("analysis-by-hand").select()

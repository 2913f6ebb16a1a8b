"""The parts of screens that tell how sync stands."""

from ui.browser.kit.screen import Screen
from ui.kit.markup import Content, h
from ui.online.sync.schedule import Sync


class SyncReport:
    """Shows sync's state. Without `in_full`, it shows nothing while all is well."""

    def __init__(self, screen: Screen, sync: Sync | None, *, in_full: bool = False) -> None:
        self._screen = screen
        self._sync = sync
        self._in_full = in_full

    def part(self) -> Content:
        return h("div.saved", self._content(), id=self._id)

    def follow(self) -> None:
        """Look for news now, and keep the part up to date until the screen closes."""
        if self._sync:
            self._screen.listeners.until_closed(self._sync.changed.connect(self._draw))
            self._sync.now()

    @property
    def _id(self) -> str:
        return "sync-status" if self._in_full else "sync-progress"

    def _draw(self) -> None:
        self._screen.region.update(self._id, self._content())

    def _content(self) -> Content:
        t, sync = self._screen.t, self._sync
        if sync and sync.switched_off and not self._in_full:
            return h("p.note", t("sync.off"))
        if sync is None or not sync.on:
            return None
        if sync.progress:
            doing, done, total = sync.progress
            share = self._screen.locale.percent(done / total) if total else ""
            bar = h("progress", value=done if total else None, max=total or None)
            return h("label.stack.tight", h("span.note", t(f"sync.{doing}", share=share)), bar)
        if sync.status == "full":
            return h("p.banner", t("sync.full"))
        return self._in_full and h("p.note", t(f"sync.{sync.status}"))

"""The part of a screen that tells of games which the player cannot see, and offers them."""

from collections.abc import Callable

from ui.browser.kit.progress_report import ReadingReport
from ui.browser.kit.screen import Screen
from ui.kit.markup import Content, h
from ui.kit.widgets import button
from ui.records.merging.adoption import Adoption, Unseen
from ui.storage.database import StorageError


class AdoptionOffer:
    def __init__(
        self,
        screen: Screen,
        adoption: Adoption,
        *,
        adopted: Callable[[], object] = lambda: None,
    ) -> None:
        self._screen = screen
        self._adoption = adoption
        self._adopted = adopted
        self._reading = ReadingReport(screen, adoption.progressed)
        self._unseen = Unseen()
        self._taken = Unseen()
        self._failed = self._adopting = False

    def part(self) -> Content:
        offer = h("div.offer", self._content(), id="adoption", aria_live="polite")
        return offer, self._reading.part()

    async def look(self, *, tell_of_locked: bool = False) -> None:
        try:
            with self._reading.following():
                unseen, self._failed = await self._adoption.unseen(), False
            self._unseen = unseen if tell_of_locked else unseen._replace(locked=0)
        except StorageError:
            self._failed = True
        self._taken = Unseen()
        self._draw()

    async def look_again(self) -> None:
        """Sync may have brought the very games that are on offer."""
        if self._unseen.can_be_adopted and not self._adopting:
            await self.look()

    def _draw(self) -> None:
        if not self._screen.closed:
            self._screen.region.update("adoption", self._content())

    def _content(self) -> Content:
        t, unseen, taken = self._screen.t, self._unseen, self._taken
        offered = unseen._replace(locked=0)._asdict().items()
        counts = (t(f"adoption.{name}", count=count) for name, count in offered if count)
        return (
            unseen.can_be_adopted and h("p", t("adoption.offer")),
            unseen.can_be_adopted and h("p", h("strong", " · ".join(counts))),
            unseen.can_be_adopted and button(t("adoption.yes"), self._adopt, "primary"),
            bool(taken.games) and h("p.status", t("adoption.done", count=taken.games)),
            bool(taken.in_progress) and h("p.status", t("data.arrived", count=taken.in_progress)),
            bool(taken.attempts) and h("p.status", t("data.attempts", count=taken.attempts)),
            bool(unseen.locked) and h("p", t("adoption.locked", count=unseen.locked)),
            self._failed and h("p.problem", t("storage.unreadable")),
        )

    async def _adopt(self) -> None:
        if self._adopting:
            return
        self._adopting = True
        try:
            with self._reading.following():
                await self._adoption.adopt()
        except StorageError:
            self._failed = True
        else:
            self._taken, self._failed = self._unseen, False
            self._unseen = Unseen(locked=self._unseen.locked)
            self._adopted()
        finally:
            self._adopting = False
        self._draw()

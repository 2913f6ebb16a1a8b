"""The signed-in player: progress, sync, the key, and changes to the account."""

import asyncio
from collections.abc import Callable
from functools import partial

from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.sync_report import SyncReport
from ui.browser.navigator import App, Navigator, Question
from ui.browser.online.account_forms import AccountForms
from ui.browser.online.join_screen import time_zone
from ui.browser.online.online_screen import OnlineScreen
from ui.browser.platform.transfer import copy_text
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, figures, problem, section, switch
from ui.online.account import DEAD_KEY, Account
from ui.online.sync.schedule import Sync
from ui.records.merging.adoption import Adoption

_REFRESH_SECONDS = 10


class AccountScreen(OnlineScreen):
    title = "account.title"

    def __init__(
        self, go: Navigator, account: Account, sync: Sync, adoption: Adoption, *, login: bool
    ) -> None:
        super().__init__(go, account)
        self._sync = sync
        self._report = SyncReport(self, sync, in_full=True)
        self._offer = AdoptionOffer(self, adoption)
        self._forms = AccountForms(self)
        self._opens_at_login = login
        self._key_shown = False
        self._drawn_for = account.player, account.refusal
        self._key_drawn, self._sync_drawn = account.key, sync.on
        self._unreachable = False

    def opened(self) -> None:
        self.listeners.until_closed(self.account.changed.connect(self._account_changed))
        self.listeners.until_closed(self._sync.changed.connect(self._sync_changed))
        self._report.follow()
        self.run(self._keep_refreshing())
        self.run(self._offer.look())
        if self._opens_at_login:
            self._forms.open_login()

    def body(self) -> Content:
        t = self.t
        if self.account.refusal == DEAD_KEY:
            return self._dead_key()
        in_good_standing = self.account.active
        return (
            h("div.stack", self._profile(), id="account-profile"),
            self._offer.part(),
            button(t("outbox.title"), self.go.outbox, symbol="upload"),
            in_good_standing
            and section(
                t("sync.title"),
                h("div.stack", self._devices(), id="account-devices"),
                problem("sync-problem"),
            ),
            section(
                t("account.key"),
                h("p.note", t("account.key.note")),
                h("div.stack", self._key(), id="account-key"),
                h("p.status", id="key-status", role="status"),
                problem("key-problem"),
            ),
            in_good_standing and section(t("account.manage"), self._forms.part()),
            actions(
                button(t("sign_out.yes"), self.go.sign_out),
                button(t("delete.yes"), self._asking("delete", self._delete), "danger"),
            ),
            problem("account-problem"),
        )

    def _dead_key(self) -> Content:
        t, player = self.t, self.account.profile
        leave = partial(self.attempt, "account-problem", self.account.leave_as_guest)
        return (
            player and h("h3.player-name", h("bdi", player["name"])),
            h("p.problem", t("refusal.unauthorized"), role="alert"),
            h("p", t("account.dead_key")),
            actions(
                button(t("join.sign_in"), self.go.sign_in, "primary"),
                button(t("account.keep_as_guest"), leave),
            ),
            problem("account-problem"),
        )

    def _profile(self) -> Content:
        t, number, player = self.t, self.locale.number, self.account.profile
        refusal = self.account.refusal and h("p.problem", t(f"refusal.{self.account.refusal}"))
        if player is None:
            return refusal or h("p.note", t("account.unknown"))
        done, needed = (player[xp] - player["level_xp"] for xp in ("xp", "next_level_xp"))
        progress = t(
            "account.progress", level=player["level"], xp=player["xp"], next=player["next_level_xp"]
        )
        return (
            h("h3.player-name", h("bdi", player["name"])),
            refusal,
            h("label.stack.tight", h("span.note", progress), h("progress", value=done, max=needed)),
            figures(
                {
                    t("account.streak"): number(player["streak"]),
                    t("account.played"): number(player["games_played"]),
                    t("statistics.won"): number(player["games_won"]),
                }
            ),
            self._age(),
            player["tz"] != time_zone()
            and button(t("account.use_zone", zone=time_zone(), old=player["tz"]), self._use_zone),
        )

    def _age(self) -> Content:
        """The line that says how old the profile is. It is always there, so nothing below moves."""
        unreachable = self._unreachable and self.account.active
        return self.old_copy(self.account.profile_at, unreachable=unreachable)

    def _devices(self) -> Content:
        t, player = self.t, self.account.profile or {}
        sync_now = button(t("sync.now"), self._sync_now)
        return (
            "sync" in player
            and switch(t("sync.switch"), t("sync.switch.note"), player["sync"], self._switch_sync),
            self._report.part(),
            actions(
                button(t("pairing.add"), self.go.add_device, "primary"), self._sync.on and sync_now
            ),
        )

    def _key(self) -> Content:
        t = self.t
        return (
            self._key_shown and h("code.key", self.account.key),
            actions(
                button(t("account.copy"), self._copy, "primary"),
                button(t("account.hide" if self._key_shown else "account.show"), self._toggle_key),
                button(t("rotate.yes"), self._asking("rotate", self._rotate)),
            ),
        )

    async def _keep_refreshing(self) -> None:
        """Another device may change the account while this is open."""
        while True:
            if self._sync.visible:
                await self._refresh()
            await asyncio.sleep(_REFRESH_SECONDS)

    async def _refresh(self) -> None:
        self._unreachable = not await self.account.refresh()
        self._account_changed()

    def _sync_changed(self) -> None:
        if self._sync.status != "unchecked" and not self._sync.progress:
            self.run(self._offer.look_again())

    def _sync_now(self) -> None:
        self._sync.now(compare=True)
        self.run(self._refresh())

    def _account_changed(self) -> None:
        account = self.account
        if account.key is None:
            self.close()
        elif self._drawn_for != (account.player, account.refusal):
            self._drawn_for = account.player, account.refusal
            self.redraw()
        else:
            self.region.update("account-profile", self._profile())
            self._forms.follow_profile()
            # Redraw the buttons only if they have changed, as a redraw loses a press that is under
            # way.
            if self._sync_drawn != self._sync.on:
                self.region.update("account-devices", self._devices())
            if self._key_drawn != account.key:
                self.region.update("account-key", self._key())
        self._key_drawn, self._sync_drawn = account.key, self._sync.on

    def _asking(self, question: Question, then: Callable[[], object]) -> Callable[[], None]:
        """A handler that asks first, and then acts only if the same account is still signed in."""

        def ask() -> None:
            key = self.account.key
            self.go.confirm(question, {}, lambda: key == self.account.key and then())

        return ask

    def _toggle_key(self) -> None:
        self._key_shown = not self._key_shown
        self.region.update("account-key", self._key())

    def _copy(self) -> None:
        copy_text(self.account.key or "", self._tell_of_copy)

    def _tell_of_copy(self, copied: bool) -> None:
        if not copied and not self._key_shown:
            self._toggle_key()
        self.region.update("key-status", self.t("share.copied" if copied else "share.copy_by_hand"))

    async def _switch_sync(self, on: bool) -> None:
        # The switch shows what the server has, so it goes back until the server has agreed.
        self.region.update("account-devices", self._devices())
        change = partial(self.attempt, "sync-problem", partial(self.account.switch_sync, on))
        if on:
            await change()
        else:
            self._asking("sync_off", change)()

    async def _rotate(self) -> None:
        await self.change("key", self.account.rotate_key, "account.rotated")

    async def _use_zone(self) -> None:
        await self.attempt("account-problem", lambda: self.account.update(tz=time_zone()))

    async def _delete(self) -> None:
        await self.attempt("account-problem", self.account.delete)


def build(app: App, *, login: bool = False) -> AccountScreen:
    online, adoption = app.online, app.parts.adoption()
    return AccountScreen(app.go, online.account, online.sync, adoption, login=login)


def build_at_login(app: App) -> AccountScreen:
    """It opens at the form for an email and a password."""
    return build(app, login=True)

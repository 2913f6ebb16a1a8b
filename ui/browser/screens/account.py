"""The signed-in player: progress, the key, and changes to the account."""

from collections.abc import Awaitable, Callable

from ui.browser.navigator import Question
from ui.browser.platform.transfer import copy_text
from ui.browser.screens.join import time_zone
from ui.browser.screens.online import OnlineScreen
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, field, figures, problem, section, submit
from ui.online.api import error_message


class AccountScreen(OnlineScreen):
    title = "account.title"
    _key_shown = False

    def opened(self) -> None:
        self.listeners.until_closed(self.account.changed.connect(self._draw_profile))
        self.run(self.account.refresh())

    def body(self) -> Content:
        t = self.t
        return (
            h("div.stack", self._profile(), id="account-profile"),
            section(
                t("account.key"),
                h("p.note", t("account.key.note")),
                h("div.stack", self._key(), id="account-key"),
                h("p.status", id="key-status", role="status"),
                problem("key-problem"),
            ),
            section(t("account.manage"), h("div", self._rename_form(), self._login_form())),
            actions(
                button(t("sign_out.yes"), lambda: self._confirm("sign_out", self._sign_out)),
                button(t("delete.yes"), lambda: self._confirm("delete", self._delete), "danger"),
            ),
            problem("account-problem"),
        )

    def _profile(self) -> Content:
        t, number, player = self.t, self.locale.number, self.account.profile
        refusal = self.account.refusal and h(
            "p.problem", t.say(error_message(self.account.refusal))
        )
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
            player["tz"] != time_zone()
            and button(t("account.use_zone", zone=time_zone(), old=player["tz"]), self._use_zone),
        )

    def _key(self) -> Content:
        t = self.t
        return (
            self._key_shown and h("code.key", self.account.key),
            actions(
                button(t("account.copy"), self._copy, "primary"),
                button(t("account.hide" if self._key_shown else "account.show"), self._toggle_key),
                button(t("rotate.yes"), lambda: self._confirm("rotate", self._rotate)),
            ),
        )

    def _rename_form(self) -> Content:
        t, player = self.t, self.account.profile or {}
        name = field(t("account.name"), "name", required=True, value=player.get("name"))
        form = h(
            "form",
            h("div.fields", name, submit(t("action.save"))),
            self._outcome("rename"),
            on_submit=self._rename,
        )
        return h("details", h("summary", t("account.rename")), form)

    def _login_form(self) -> Content:
        t, current = self.t, (self.account.profile or {}).get("email")
        email = field(
            t("account.email"),
            "email",
            type="email",
            required=True,
            autocomplete="email",
            value=current,
        )
        password = field(
            t("account.password"),
            "password",
            type="password",
            required=True,
            autocomplete="new-password",
        )
        note = h("p.note", t("account.login.note"))
        form = h(
            "form",
            note,
            email,
            password,
            self._outcome("login"),
            submit(t("action.save")),
            on_submit=self._set_login,
        )
        return h(
            "details", h("summary", t("account.login.change" if current else "account.login")), form
        )

    def _outcome(self, part: str) -> Content:
        return problem(f"{part}-problem"), h("p.status", id=f"{part}-status", role="status")

    def _draw_profile(self) -> None:
        if self.account.key is None:
            self.close()
        else:
            self.region.update("account-profile", self._profile())
            self.region.update("account-key", self._key())

    def _toggle_key(self) -> None:
        self._key_shown = not self._key_shown
        self._draw_profile()

    def _confirm(self, question: Question, then: Callable[[], object]) -> None:
        self.go.confirm(question, then)

    async def _copy(self) -> None:
        copied = await copy_text(self.account.key or "")
        if not copied and not self._key_shown:
            self._toggle_key()
        self.region.update("key-status", self.t("share.copied" if copied else "share.copy_by_hand"))

    async def _change(self, part: str, call: Callable[[], Awaitable[None]], done: str) -> None:
        self.region.update(f"{part}-status")
        if await self.attempt(f"{part}-problem", call):
            self.region.update(f"{part}-status", self.t(done))

    async def _rename(self, typed: dict[str, str]) -> None:
        await self._change("rename", lambda: self.account.update(**typed), "account.saved")

    async def _set_login(self, typed: dict[str, str]) -> None:
        await self._change("login", lambda: self.account.set_login(**typed), "account.saved")

    async def _rotate(self) -> None:
        await self._change("key", self.account.rotate_key, "account.rotated")

    async def _use_zone(self) -> None:
        await self.attempt("account-problem", lambda: self.account.update(tz=time_zone()))

    async def _delete(self) -> None:
        await self.attempt("account-problem", self.account.delete)

    def _sign_out(self) -> None:
        self.account.sign_out()

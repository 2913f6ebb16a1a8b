"""Joining with a name, or signing in with a code, a key or an email."""

from collections.abc import Awaitable, Callable
from functools import partial

import js

from ui.browser.navigator import App, Navigator
from ui.browser.online.online_screen import OnlineScreen
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, field, problem, section, submit
from ui.online.account import Account
from ui.online.entrance import Entrance, KeyInUseError


def time_zone() -> str:
    return str(js.Intl.DateTimeFormat.new().resolvedOptions().timeZone or "UTC")


class _EntranceScreen(OnlineScreen):
    def __init__(self, go: Navigator, account: Account, entrance: Entrance) -> None:
        super().__init__(go, account)
        self.entrance = entrance

    async def enter(self, problem_id: str, call: Callable[[], Awaitable[None]]) -> None:
        async def replace_key() -> None:
            self.entrance.allow_replacing()
            await self.enter(problem_id, call)

        try:
            entered = await self.attempt(problem_id, call)
        except KeyInUseError:
            name = (self.account.profile or {}).get("name", "…")
            self.go.confirm("switch_account", {"name": name}, replace_key)
        else:
            if entered and not self.closed:
                self.dialogs.close_all()
                self.go.account()


class JoinScreen(_EntranceScreen):
    """For someone `returning`, the ways to sign in come first."""

    title = "join.title"

    def __init__(
        self, go: Navigator, account: Account, entrance: Entrance, returning: bool
    ) -> None:
        super().__init__(go, account, entrance)
        self._returning = returning

    def heading(self) -> str:
        return self.t("join.sign_in" if self._returning else self.title)

    def body(self) -> Content:
        t = self.t
        if self._returning:
            return self._signing_in(), section(t("join.anew"), self._joining())
        return self._joining(), section(t("join.returning"), self._signing_in())

    def _joining(self) -> Content:
        t = self.t
        name = field(t("account.name"), "name", required=True, autocomplete="nickname")
        return (
            h("p", t("join.text")),
            _line_form(name, submit(t("join.go")), "join-problem", self._join),
            h("p.note", t("join.sync")),
        )

    def _signing_in(self) -> Content:
        t = self.t
        exact = {"required": True, "autocomplete": "off", "spellcheck": "false"}
        code = field(t("pairing.code"), "code", autocapitalize="characters", **exact)
        key = field(t("account.key"), "key", **exact)
        email = field(
            t("account.email"), "email", type="email", required=True, autocomplete="email"
        )
        password = field(
            t("account.password"),
            "password",
            type="password",
            required=True,
            autocomplete="current-password",
        )
        by_email = email, password, problem("email-problem"), submit(t("join.sign_in"), "")
        return (
            h("p.note", t("pairing.where")),
            _line_form(code, submit(t("pairing.continue"), ""), "code-problem", self._use_code),
            _line_form(key, submit(t("join.sign_in"), ""), "key-problem", self._use_key),
            h(
                "details",
                h("summary", t("join.by_email")),
                h("form", by_email, on_submit=self._use_email),
            ),
        )

    async def _join(self, typed: dict[str, str]) -> None:
        await self.enter("join-problem", partial(self.entrance.join, typed["name"], time_zone()))

    async def _use_code(self, typed: dict[str, str]) -> None:
        async def check() -> None:
            owner = await self.entrance.owner_of(typed["code"])
            if not self.closed:
                self.go.pair(typed["code"], owner)

        await self.attempt("code-problem", check)

    async def _use_key(self, typed: dict[str, str]) -> None:
        await self.enter("key-problem", partial(self.entrance.use_key, typed["key"]))

    async def _use_email(self, typed: dict[str, str]) -> None:
        await self.enter("email-problem", partial(self.entrance.use_email, **typed))


class PairScreen(_EntranceScreen):
    """Says whose account a code leads to, before the device is signed in to it."""

    title = "pairing.title"

    def __init__(
        self,
        go: Navigator,
        account: Account,
        entrance: Entrance,
        code: str,
        owner: dict[str, str] | None,
    ) -> None:
        super().__init__(go, account, entrance)
        self._code = code
        self._owner = owner
        self._failed = False

    def opened(self) -> None:
        if self._owner is None:
            self.run(self._look_up())

    def body(self) -> Content:
        return problem("pair-problem"), h("div.stack", self._question(), id="pair-question")

    def _question(self) -> Content:
        t, owner, account = self.t, self._owner, self.account
        if self._failed:
            return actions(
                button(t("action.close"), self.close), button(t("shell.retry"), self.opened)
            )
        if owner is None:
            return h("p.empty", t("list.loading"))
        name = h("h3.player-name", h("bdi", owner["name"]))
        if account.active and account.player == owner["id"]:
            return name, h("p", t("pairing.already")), button(t("action.close"), self.close)
        sign_in = partial(self.enter, "pair-problem", partial(self.entrance.use_code, self._code))
        return (
            h("p", t("pairing.whose")),
            name,
            h("p.note", t("pairing.only_yours")),
            actions(
                button(t("action.cancel"), self.close),
                button(t("join.sign_in"), sign_in, "primary"),
            ),
        )

    async def _look_up(self) -> None:
        async def ask() -> None:
            self._owner = await self.entrance.owner_of(self._code)

        await self.attempt("pair-problem", ask)
        self._failed = self._owner is None
        self.region.update("pair-question", self._question())


def _line_form(
    entry: Content, send: Content, problem_id: str, on_submit: Callable[..., object]
) -> Content:
    return h("form", h("div.fields", entry, send), problem(problem_id), on_submit=on_submit)


def build(app: App, *, returning: bool = False) -> JoinScreen:
    return JoinScreen(app.go, app.online.account, app.parts.entrance(), returning)


def build_sign_in(app: App) -> JoinScreen:
    return build(app, returning=True)


def build_pairing(app: App, code: str, owner: dict[str, str] | None) -> PairScreen:
    return PairScreen(app.go, app.online.account, app.parts.entrance(), code, owner)

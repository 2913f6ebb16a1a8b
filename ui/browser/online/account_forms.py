"""The forms that change an account's name, and its email and password."""

from collections.abc import Awaitable, Callable
from functools import partial

from ui.browser.online.online_screen import OnlineScreen
from ui.browser.platform.dom import by_id
from ui.kit.markup import Content, h
from ui.kit.widgets import field, problem, submit


class AccountForms:
    """The forms. A field tracks the profile until it is edited, so Save sends no stale value."""

    def __init__(self, screen: OnlineScreen) -> None:
        self._screen = screen
        self._account = screen.account
        self._typed_in: set[str] = set()
        self._shown: dict[str, str | None] = {}

    def part(self) -> Content:
        t = self._screen.t
        self._typed_in.clear()
        password = field(
            t("account.password"),
            "password",
            type="password",
            required=True,
            autocomplete="new-password",
        )
        rename = h(
            "form",
            h("div.fields", self._holder("name"), submit(t("action.save"))),
            _outcome("rename"),
            on_submit=self._rename,
        )
        login = h(
            "form",
            h("p.note", t("account.login.note")),
            self._holder("email"),
            password,
            _outcome("login"),
            submit(t("action.save")),
            on_submit=self._set_login,
        )
        # Another device may have changed what a form is about to show.
        summary = partial(h, "summary", on_click=self._account.refresh)
        return h(
            "div",
            h("details", summary(t("account.rename")), rename),
            h("details", summary(self._login_title(), id="login-title"), login),
        )

    def open_login(self) -> None:
        if title := by_id("login-title"):
            title.parentElement.open = True
            title.parentElement.querySelector("input").focus()

    def follow_profile(self) -> None:
        region = self._screen.region
        region.update("login-title", self._login_title())
        for name, shown in self._shown.items():
            if name not in self._typed_in and shown != self._current(name):
                region.update(f"account-{name}", self._field(name))

    def _current(self, name: str) -> str | None:
        return (self._account.profile or {}).get(name)

    def _login_title(self) -> str:
        return self._screen.t("account.login.change" if self._current("email") else "account.login")

    def _holder(self, name: str) -> Content:
        return h("div.field", self._field(name), id=f"account-{name}")

    def _field(self, name: str) -> Content:
        self._shown[name] = self._current(name)
        return field(
            self._screen.t(f"account.{name}"),
            name,
            type="email" if name == "email" else None,
            autocomplete="email" if name == "email" else "nickname",
            required=True,
            value=self._shown[name],
            on_input=lambda _: self._typed_in.add(name),
        )

    async def _rename(self, typed: dict[str, str]) -> None:
        changes = typed if "name" in self._typed_in else {}
        await self._save("rename", "name", partial(self._account.update, **changes))

    async def _set_login(self, typed: dict[str, str]) -> None:
        async def save() -> None:
            if "email" not in self._typed_in and await self._account.refresh():
                typed["email"] = self._current("email") or typed["email"]
            await self._account.set_login(**typed)

        await self._save("login", "email", save)

    async def _save(self, part: str, name: str, call: Callable[[], Awaitable[None]]) -> None:
        if await self._screen.change(part, call, "account.saved"):
            self._typed_in.discard(name)
            self.follow_profile()


def _outcome(part: str) -> Content:
    return problem(f"{part}-problem"), h("p.status", id=f"{part}-status", role="status")

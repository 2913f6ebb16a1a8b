"""Joining with a name, or signing in with a key or an email."""

from collections.abc import Awaitable, Callable

import js

from ui.browser.screens.online import OnlineScreen
from ui.kit.markup import Content, h
from ui.kit.widgets import field, problem, section, submit


def time_zone() -> str:
    return str(js.Intl.DateTimeFormat.new().resolvedOptions().timeZone or "UTC")


class JoinScreen(OnlineScreen):
    title = "join.title"

    def body(self) -> Content:
        t = self.t
        name = field(t("account.name"), "name", required=True, autocomplete="nickname")
        key = field(t("account.key"), "key", required=True, autocomplete="off", spellcheck="false")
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
        return (
            h("p", t("join.text")),
            h(
                "form",
                h("div.fields", name, submit(t("join.go"))),
                problem("join-problem"),
                on_submit=self._join,
            ),
            section(
                t("join.returning"),
                h(
                    "form",
                    h("div.fields", key, submit(t("join.sign_in"), "")),
                    problem("key-problem"),
                    on_submit=self._use_key,
                ),
                h(
                    "details",
                    h("summary", t("join.by_email")),
                    h(
                        "form",
                        email,
                        password,
                        problem("email-problem"),
                        submit(t("join.sign_in"), ""),
                        on_submit=self._use_email,
                    ),
                ),
            ),
        )

    async def _join(self, typed: dict[str, str]) -> None:
        await self._enter("join-problem", lambda: self.account.join(typed["name"], time_zone()))

    async def _use_key(self, typed: dict[str, str]) -> None:
        await self._enter("key-problem", lambda: self.account.sign_in_with_key(typed["key"]))

    async def _use_email(self, typed: dict[str, str]) -> None:
        await self._enter("email-problem", lambda: self.account.sign_in_with_email(**typed))

    async def _enter(self, problem_id: str, call: Callable[[], Awaitable[None]]) -> None:
        if await self.attempt(problem_id, call):
            self.close()
            self.go.account()

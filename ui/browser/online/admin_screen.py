"""The moderators' panel. The server refuses all of it to anyone else."""

import asyncio
from functools import partial
from typing import Any
from urllib.parse import urlencode

from ui.browser.navigator import App, Navigator
from ui.browser.online.online_screen import OnlineScreen
from ui.game.feedback.wording import mode_title
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, caption, choice, field, pager, problem, submit
from ui.online.account import Account
from ui.online.api import ApiError

Row = dict[str, Any]

_PAGE_SIZE = 20
# After a decision, another row's button may move under the pointer, so the buttons are ignored for
# this long.
_SETTLING_SECONDS = 0.6
_LISTS = {"held": "scores", "players": "players", "scores": "scores", "audit": "audit"}
_DECISIONS = {"held": ("approve", "reject"), "listed": ("remove",), "removed": ("restore",)}


class AdminScreen(OnlineScreen):
    title = "admin.title"
    style = "tall wide"

    def __init__(self, go: Navigator, account: Account) -> None:
        super().__init__(go, account)
        self._tab = "held"
        self._filters: dict[str, str] = {"status": "held"}
        # The name of the one player whose times are listed.
        self._whose: str | None = None
        self._page = 0
        self._reply: Row | None = None
        self._reason = ""
        self._renaming: str | None = None
        self._loading: asyncio.Task[object] | None = None
        self._settling = False

    def opened(self) -> None:
        self._turn_to(0)

    def body(self) -> Content:
        t = self.t
        tabs = {name: t(f"admin.{name}") for name in _LISTS}
        search = field(t("admin.search"), "q", type="search", value=self._filters.get("q"))
        reason = field(
            t("admin.reason"),
            "reason",
            maxlength=500,
            value=self._reason,
            on_input=self._type_reason,
        )
        return (
            choice("tab", t(self.title), tabs, self._tab, self._choose, labelled=False),
            self._tab == "players"
            and h("form", h("div.fields", search, submit(t("admin.find"))), on_submit=self._search),
            self._whose is not None and self._player_filter(),
            self._tab != "audit" and reason,
            problem("admin-problem"),
            h("div.stack", self._listing(), id="admin-listing"),
        )

    def _player_filter(self) -> Content:
        t = self.t
        whose = caption((t("admin.only_of"), " ", h("bdi", self._whose)))
        return h("div.setting", whose, button(t("admin.everyone"), partial(self._choose, "scores")))

    def _listing(self) -> Content:
        if self._reply is None:
            return None
        row = {"scores": self._score, "players": self._player, "audit": self._audit}[
            _LISTS[self._tab]
        ]
        entries = self._reply["entries"]
        return (
            h("ul.rows", map(row, entries))
            if entries
            else h("p.empty", self.t(f"admin.empty.{self._tab}")),
            pager(self.t, self._page, self._reply["more"], self._turn_to),
        )

    def _score(self, score: Row) -> Content:
        t, game = self.t, score["game_id"]
        facts = [
            self._level(score),
            f"{t('numbers.bbbv')} {score['bbbv']}",
            t(f"device.{score['input']}"),
        ]
        is_hidden = score["banned"] and score["status"] == "listed"
        status = "hidden" if is_hidden else score["status"]
        facts += [t(f"admin.status.{status}"), self.locale.moment(score["finished_at"])]
        banned = score["banned"] and h("span.badge", t("admin.banned"))
        title = h("bdi", score["name"]), banned, " · ", self.locale.duration(score["time_ms"])
        watch = button(t("replay.watch"), partial(self.watch, "admin-problem", game))
        decisions = (self._decision(f"scores/{game}", name) for name in _DECISIONS[score["status"]])
        return h("li", caption(title, " · ".join(facts)), actions(watch, decisions))

    def _player(self, player: Row) -> Content:
        t, path = self.t, f"players/{player['id']}"
        if self._renaming == player["id"]:
            name = field(t("account.name"), "name", required=True, value=player["name"])
            cancel = button(t("action.cancel"), partial(self._start_renaming, None))
            row = h("div.fields", name, submit(t("action.save")), cancel)
            return h("li", h("form", row, on_submit=partial(self._post, f"{path}/rename")))
        badges = (
            h("span.badge", t(f"admin.{role}")) for role in ("moderator", "banned") if player[role]
        )
        facts = t(
            "admin.player", xp=player["xp"], won=player["games_won"], played=player["games_played"]
        )
        buttons = (
            button(t("admin.scores"), partial(self._choose, "scores", player)),
            button(t("admin.do.rename"), partial(self._start_renaming, player["id"])),
            not player["moderator"]
            and self._decision(path, "unban" if player["banned"] else "ban"),
        )
        return h("li", caption((h("bdi", player["name"]), badges), facts), actions(buttons))

    def _audit(self, entry: Row) -> Content:
        def name_of(role: str) -> Content:
            return t("admin.deleted") if entry[f"{role}_id"] == "" else entry[f"{role}_name"]

        t, key = self.t, f"admin.did.{entry['action']}"
        title = t(key) if key in t else entry["action"], ": ", h("bdi", name_of("player"))
        by = name_of("moderator") or t("admin.command_line")
        new_name = (
            entry["action"] == "rename" and entry["detail"] and (" → ", h("bdi", entry["detail"]))
        )
        time_ms, reason = entry.get("time_ms"), entry.get("reason")
        lines = (
            time_ms is not None
            and (f"{self._level(entry)} · {self.locale.duration(time_ms)}", h("br")),
            reason and (t("admin.why"), " ", h("bdi", reason), h("br")),
            (h("bdi", by), " · ", self.locale.moment(entry["at"])),
        )
        watch = partial(self.watch, "admin-problem", entry["game_id"])
        replay = entry["game_id"] and actions(button(t("replay.watch"), watch))
        return h("li", caption((title, new_name), lines), replay)

    def _level(self, row: Row) -> str:
        return mode_title(self.t, row["level"] + ("-noguess" if row["no_guess"] else ""))

    def _decision(self, path: str, name: str) -> Content:
        async def decide() -> None:
            if not self._settling:
                await self._post(f"{path}/{name}", {})

        style = "danger" if name in ("ban", "reject", "remove") else "primary"
        return button(
            self.t(f"admin.do.{name}"), decide, style, aria_disabled=self._settling and "true"
        )

    def _type_reason(self, text: str) -> None:
        self._reason = text.strip()

    def _start_renaming(self, player_id: str | None) -> None:
        self._renaming = player_id
        self.region.update("admin-listing", self._listing())

    def _choose(self, tab: str, player: Row | None = None) -> None:
        self._tab, self._reply, self._whose = tab, None, None
        self._filters = {"status": "held"} if tab == "held" else {}
        if player:
            self._filters, self._whose = {"player_id": player["id"]}, player["name"]
        self.redraw()
        self._turn_to(0)

    def _search(self, typed: dict[str, str]) -> None:
        self._filters = {"q": typed["q"].strip()} if typed["q"].strip() else {}
        self._turn_to(0)

    async def _post(self, path: str, fields: dict[str, str]) -> None:
        body = fields | {"reason": self._reason or None}
        send = partial(self.account.call, "POST", f"admin/{path}", body)
        if not await self.attempt("admin-problem", send):
            return
        self._renaming, self._reason, self._settling = None, "", True
        self.redraw()
        await asyncio.wait([self._turn_to(self._page)])
        await asyncio.sleep(_SETTLING_SECONDS)
        self._settling = False
        for decision in self.element.querySelectorAll("[aria-disabled]"):
            decision.removeAttribute("aria-disabled")

    def _turn_to(self, page: int) -> "asyncio.Task[object]":
        self._page = page
        if self._loading:
            self._loading.cancel()
        self._loading = self.run(self._load())
        return self._loading

    async def _load(self) -> None:
        query = urlencode({**self._filters, "offset": self._page * _PAGE_SIZE, "limit": _PAGE_SIZE})
        try:
            self._reply = await self.account.call("GET", f"admin/{_LISTS[self._tab]}?{query}")
        except ApiError as error:
            self.show_problem("admin-problem", error.message)
        else:
            self.region.update("admin-listing", self._listing())


def build(app: App) -> AdminScreen:
    return AdminScreen(app.go, app.online.account)

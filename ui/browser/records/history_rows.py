"""The games of one page of History: a table where there is room, and a list where there is not."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import NamedTuple

from ui.browser.platform.locale import Locale
from ui.game.feedback.wording import mode_title
from ui.kit.markup import Content, h, icon
from ui.kit.translation import Translator
from ui.kit.widgets import button, caption, or_dash, tool
from ui.records.history.listing import COLUMNS, Arrangement, flags_of, source_of
from ui.records.record import NAMELESS, OWN, PACE, Record

_SYMBOLS = {"won": "trophy", "cleared": "check", "lost": "mine", "unfinished": "pause"}
_NUMBERS = ("time", "bbbv", "speed", "efficiency")


class RowActions(NamedTuple):
    watch: Callable[[Record], object]
    race: Callable[[Record], object]
    delete: Callable[[Record], object]
    undo: Callable[[Record], object]


def column_title(t: Translator, column: str) -> str:
    return t(f"numbers.{column}" if column in (*_NUMBERS, "flags") else f"history.column.{column}")


def value_title(t: Translator, name: str, value: str) -> str:
    """A value of one of the listing's filters, in words."""
    if name == "level":
        return mode_title(t, value)
    if name == "player" and value in (OWN, NAMELESS):
        return t("race.you" if value == OWN else "history.nameless")
    prefix = {"outcome": "outcome.", "source": "source.", "flags": "history.flags."}.get(name)
    return t(prefix + value) if prefix else value


class HistoryRows:
    """`deleted` has the ids of games that keep their rows only to offer an undo."""

    def __init__(self, locale: Locale, actions: RowActions, deleted: Container[str]) -> None:
        self._locale = locale
        self._actions = actions
        self._deleted = deleted

    def as_table(
        self, records: Iterable[Record], asked: Arrangement, sort_by: Callable[[str], object]
    ) -> Content:
        t = self._locale.t

        def heading(column: str) -> Content:
            order = "descending" if asked.descending else "ascending"
            sort = h(
                "button", column_title(t, column), icon("down"), on_click=partial(sort_by, column)
            )
            chosen = order if column == asked.column else None
            return h(_cell("th", column), sort, scope="col", aria_sort=chosen)

        tools = h("th", h("span.unseen", t("history.column.actions")), scope="col")
        head = h("thead", h("tr", map(heading, COLUMNS), tools))
        rows = h("tbody", map(self._table_row, records))
        return h("table.games", head, rows, aria_label=t("history.title"))

    def as_list(self, records: Iterable[Record], column: str) -> Content:
        return h("ul.rows", (self._item(record, column) for record in records))

    def _table_row(self, record: Record) -> Content:
        t, actions, values = self._locale.t, self._actions, self._values(record)
        if record.game_id in self._deleted:
            offer = h("td", h("div.game", self._undo_offer(record)), colspan=len(COLUMNS) + 1)
            return h("tr", offer, data_layer=True)
        cells: dict[str, Content] = {
            **values,
            "level": h(f"span.{record.outcome}", self._emblem(record), values["level"]),
            "player": h("bdi", values["player"]),
            "source": (values["source"], self._badges(record)),
        }
        tools = (
            tool(t("replay.watch"), "play", partial(actions.watch, record)),
            not record.is_practice and tool(t("race.start"), "race", partial(actions.race, record)),
            self._delete_button(record),
        )
        row = (h(_cell("td", column), cells[column]) for column in COLUMNS)
        watch = partial(actions.watch, record)
        return h("tr", row, h("td.tools", tools), on_click=watch, data_layer=True)

    def _item(self, record: Record, column: str) -> Content:
        t, values = self._locale.t, self._values(record)
        if record.game_id in self._deleted:
            return h("li.game", self._undo_offer(record))
        badge = record.kind.badge and h("span.badge", t(record.kind.badge))
        who = record.name and (h("bdi", record.name), " · ")
        # The figure that the list is sorted by must be in view.
        figure = column if column in ("speed", "efficiency") else "bbbv"
        return h(
            "li.game",
            h(
                f"button.{record.outcome}",
                self._emblem(record),
                caption((values["level"], badge, self._badges(record)), (who, values["date"])),
                h(
                    "span.end",
                    caption(values["time"], f"{column_title(t, figure)} {values[figure]}"),
                ),
                on_click=partial(self._actions.watch, record),
            ),
            self._delete_button(record),
        )

    def _values(self, record: Record) -> dict[str, str]:
        t, locale = self._locale.t, self._locale
        values = {
            "level": mode_title(t, record.level),
            "date": locale.moment(record.ended),
            "time": locale.duration(record.time_ms),
            "bbbv": f"{record.bbbv_solved}/{record.bbbv}",
            "speed": or_dash(record.speed, partial(locale.number, digits=2)),
            "efficiency": or_dash(record.efficiency, locale.percent),
            "flags": t(f"numbers.flags.{flags_of(record)}"),
            "player": value_title(t, "player", record.played_by),
            "source": value_title(t, "source", source_of(record)),
        }
        return values | dict.fromkeys(PACE if record.is_practice else (), or_dash(None, str))

    def _emblem(self, record: Record) -> Content:
        symbol, words = _SYMBOLS[record.outcome], f"outcome.{record.outcome}"
        if record.is_practice and record.won:
            symbol, words = "target", "result.cleared"
        return h("span.emblem", icon(symbol), h("span.unseen", self._locale.t(words)))

    def _badges(self, record: Record) -> Content:
        marks = {"mode.assisted": record.assisted, "mode.second_try": record.second_try}
        marks["mines.hit"] = record.mines_hit > 0
        words = (self._locale.t(key, count=record.mines_hit) for key in marks if marks[key])
        return [h("span.badge", each) for each in words]

    def _delete_button(self, record: Record) -> Content:
        delete = partial(self._actions.delete, record)
        return tool(self._locale.t("history.delete"), "bin", delete, id=_bin_id(record))

    def _undo_offer(self, record: Record) -> Content:
        t, values = self._locale.t, self._values(record)
        game = " · ".join(values[column] for column in ("level", "date", "time"))
        undo = button(t("history.undo"), partial(self._actions.undo, record), id=_bin_id(record))
        return caption(t("history.deleted"), game), undo


def _bin_id(record: Record) -> str:
    """Delete and Undo share it, so that the focus passes from one to the other."""
    return f"bin-{record.id}"


def _cell(tag: str, column: str) -> str:
    return f"{tag}.number" if column in _NUMBERS else f"{tag}.column-{column}"

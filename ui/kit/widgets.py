"""The controls that screens are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ui.kit.markup import Content, Handler, Node, h, icon
from ui.kit.translation import Translator

T = TypeVar("T")


class Action(NamedTuple):
    """What a button says, as the key of its label, and what it does."""

    label: str
    run: Callable[[], object]
    enabled: bool = True
    # The second half of a double tap does nothing to the button that takes its place.
    once: bool = False
    symbol: str | None = None


def button(
    label: str, on_click: Handler, style: str = "", symbol: str | None = None, **attributes: Any
) -> Node:
    selector = f"button.button.{style}" if style else "button.button"
    content = symbol and icon(symbol), h("span", label)
    return h(selector, content, type="button", on_click=on_click, **attributes)


def action_button(
    t: Translator, action: Action | None, style: str = "", **attributes: Any
) -> Node | None:
    if action is None:
        return None
    attributes |= {"data_layer": action.once, "disabled": not action.enabled}
    return button(t(action.label), action.run, style, action.symbol, **attributes)


def tool(label: str, symbol: str, on_click: Handler, **attributes: Any) -> Node:
    """A button that shows only an icon."""
    named = {"aria_label": label, "title": label, **attributes}
    return h("button.tool", icon(symbol), type="button", on_click=on_click, **named)


def submit(label: str, style: str = "primary") -> Node:
    return h(f"button.button.{style}" if style else "button.button", label, type="submit")


def actions(*buttons: Content) -> Node:
    return h("div.actions", buttons)


def caption(label: Content, note: Content = None) -> Node:
    return h("span.caption", h("span", label), note and h("small", note))


def switch(label: str, note: str | None, on: bool, on_change: Handler, **attributes: Any) -> Node:
    box = h("input", type="checkbox", role="switch", checked=on, on_change=on_change, **attributes)
    return h("label.setting", caption(label, note), box)


def choice(
    name: str,
    label: str,
    options: Mapping[T, Content],
    chosen: T,
    on_choose: Callable[[T], object],
    *,
    labelled: bool = True,
) -> Node:
    """One of a few options, side by side. Without `labelled`, only screen readers get the label."""

    def option(value: T, text: Content) -> Node:
        radio = h(
            "input",
            type="radio",
            name=name,
            value=str(value),
            checked=value == chosen,
            on_change=lambda _: on_choose(value),
        )
        return h("label", radio, h("span", text))

    radios = (option(value, text) for value, text in options.items())
    group = h("div.segments", radios, role="radiogroup", aria_label=label)
    return h("div.setting.stacked", caption(label), group) if labelled else group


def select(
    label: str, options: Mapping[str, str], chosen: str, on_choose: Callable[[str], object]
) -> Node:
    entries = (
        h("option", text, value=key, selected=key == chosen) for key, text in options.items()
    )
    picker = h("select", entries, aria_label=label, on_change=on_choose)
    return h("label.field", h("span", label), picker)


def tab_list(
    label: str,
    titles: Mapping[str, str],
    chosen: str,
    on_choose: Callable[[str], object],
    panel_id: str,
) -> Node:
    """The Tab key stops only at the chosen tab. `tab_reached` leads to the others."""

    def tab(name: str, title: str) -> Node:
        return h(
            "button",
            title,
            type="button",
            role="tab",
            id=tab_id(name),
            aria_selected="true" if name == chosen else "false",
            aria_controls=panel_id,
            tabindex="0" if name == chosen else "-1",
            on_click=lambda: on_choose(name),
        )

    tabs = (tab(name, title) for name, title in titles.items())
    return h("div.tabs", tabs, role="tablist", aria_label=label)


def tab_id(name: str) -> str:
    return f"tab-{name}"


def tab_reached(names: Sequence[str], chosen: str, key: str) -> str | None:
    """The tab that a key leads to, if it leads to one. The arrows go round at the ends."""
    place = names.index(chosen)
    places = {"ArrowLeft": place - 1, "ArrowRight": place + 1, "Home": 0, "End": -1}
    return names[places[key] % len(names)] if key in places else None


def field(label: str, name: str, **attributes: Any) -> Node:
    return h("label.field", h("span", label), h("input", name=name, **attributes))


def section(title: str, *content: Content) -> Node:
    return h("section", h("h3", title), content)


def figures(pairs: Mapping[str, Content], style: str = "figures") -> Node:
    """Labelled numbers: as tiles, or with the style `pairs`, as rows."""
    return h(f"dl.{style}", (h("div", h("dt", name), h("dd", v)) for name, v in pairs.items()))


def or_dash(value: T | None, write: Callable[[T], str]) -> str:
    return "–" if value is None else write(value)


def table(label: str, headings: Iterable[Content], rows: Content, style: str = "plain") -> Node:
    head = h("thead", h("tr", (h("th", heading, scope="col") for heading in headings)))
    return h(f"table.{style}", head, h("tbody", rows), aria_label=label)


def problem(part_id: str, text: Content = None) -> Node:
    """Where a form says what is wrong. It takes no room while empty."""
    return h("p.problem", text, id=part_id, role="alert")


def empty(text: str, way_to_fill_it: Content = None) -> Node:
    """In place of a list that has nothing yet: what will be there, and the way to get it."""
    return h("div.empty", h("p", text), way_to_fill_it)


def unreadable(t: Translator, retry: Handler) -> Content:
    """In place of a list that storage would not give, which must never look like an empty one."""
    return h("p.problem", t("storage.unreadable"), role="alert"), button(t("shell.retry"), retry)


def mode_switch(label: str, flag_mode: bool, on_click: Handler) -> Node:
    pressed = "true" if flag_mode else "false"
    icons = icon("shovel"), icon("flag")
    return h("button.mode-switch", icons, aria_label=label, aria_pressed=pressed, on_click=on_click)


def file_button(label: str, on_files: Handler, **attributes: Any) -> Node:
    """A file picker. It accepts any type, as phones grey out extensions that they do not know."""
    picker = h("input", type="file", on_change=on_files, **attributes)
    return h("label.button.file", icon("upload"), h("span", label), picker)


def pager(t: Translator, page: int, more: bool, turn_to: Callable[[int], object]) -> Content:
    """`page` counts from 0. Nothing is shown for a list of one page."""
    back = tool(t("list.previous"), "back", lambda: turn_to(page - 1), disabled=page == 0)
    onward = tool(t("list.next"), "forward", lambda: turn_to(page + 1), disabled=not more)
    return (page > 0 or more) and h("div.pager", back, t("list.page", page=page + 1), onward)

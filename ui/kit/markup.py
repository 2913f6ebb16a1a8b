"""HTML built from Python values. Every string is escaped, so a player's text stays text."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, NamedTuple, TypeAlias

Handler = Callable[..., object]
Content: TypeAlias = "Node | str | int | bool | Iterable[Content] | None"

_VOID_TAGS = ("input", "br", "hr", "img")


class Node(NamedTuple):
    tag: str
    attributes: dict[str, Any]
    children: tuple[Content, ...]


def h(selector: str, *children: Content, **attributes: Any) -> Node:
    """An element, such as `h("button.primary", "Play", aria_pressed="true", on_click=play)`.

    Children and attributes that are None or False are left out. Underscores become hyphens.
    """
    tag, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    return Node(tag, attributes, children)


def icon(name: str) -> Node:
    return h("svg.icon", h("use", href=f"#icon-{name}"), aria_hidden="true")


def to_html(content: Content, register: Callable[[Handler], str]) -> str:
    """Write content out. `register` keeps a handler and gives the name the page calls it by."""
    if content is None or isinstance(content, bool):
        return ""
    if isinstance(content, str | int):
        return escape(str(content))
    if not isinstance(content, Node):
        return "".join(to_html(child, register) for child in content)
    opening = content.tag
    for name, value in content.attributes.items():
        attribute = name.rstrip("_").replace("_", "-")
        if value is None or value is False:
            continue
        if name.startswith("on_"):
            opening += f' data-{attribute}="{register(value)}"'
        else:
            opening += f' {attribute}="{"" if value is True else escape(str(value))}"'
    if content.tag in _VOID_TAGS:
        return f"<{opening}>"
    return f"<{opening}>{to_html(content.children, register)}</{content.tag}>"

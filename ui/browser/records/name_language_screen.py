"""Asking which language the names in some replay files are in."""

import asyncio

import js
from pyodide.ffi import to_js

from engine.formats.fields.player_names import printable_name
from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, select
from ui.records.replays.name_languages import encodings_for


class BrowserLanguages:
    """The browser decodes the names, as the page's Python has few code pages."""

    def __init__(self, go: Navigator) -> None:
        self._go = go

    def decode(self, name: bytes, encoding: str) -> str:
        return _decoded(name, encoding)

    async def ask(self, names: list[bytes], chosen: str | None) -> str | None:
        screen = NameLanguageScreen(self._go, names, chosen)
        screen.open(None)
        try:
            return await screen.answer
        finally:
            screen.close()


class NameLanguageScreen(Screen):
    title = "names.title"

    def __init__(self, go: Navigator, names: list[bytes], chosen: str | None) -> None:
        super().__init__(go)
        self._names = names
        self._offered = encodings_for(js.navigator.languages)
        self._chosen = chosen or self._offered[0]
        self.answer: asyncio.Future[str | None] = asyncio.get_event_loop().create_future()
        self.listeners.until_closed(lambda: self._give(None))

    def body(self) -> Content:
        t, first = self.t, self._names[0]
        options = {
            each: t("names.option", name=_decoded(first, each), language=t(f"names.{each}"))
            for each in self._offered
        }
        return (
            h("p", t("names.about")),
            select(t("names.language"), options, self._chosen, self._choose),
            h("div.offer", self._preview(), id="names-preview", role="status"),
            actions(button(t("names.use"), lambda: self._give(self._chosen), "primary")),
        )

    def _preview(self) -> Content:
        names = [h("bdi", _decoded(name, self._chosen)) for name in self._names]
        listed = h("strong", names[0], ((" · ", name) for name in names[1:]))
        return h("p.note", self.t("names.preview", count=len(names))), listed

    def _choose(self, encoding: str) -> None:
        self._chosen = encoding
        self.region.update("names-preview", self._preview())

    def _give(self, encoding: str | None) -> None:
        if not self.answer.done():
            self.answer.set_result(encoding)


def _decoded(name: bytes, encoding: str) -> str:
    return printable_name(js.TextDecoder.new(encoding).decode(to_js(name)))

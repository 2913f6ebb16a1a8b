"""A position from a text, a link or a file, with the questions that it leaves open."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.position import Position
from ui.browser.kit.screen import Screen
from ui.browser.learn.analysis.form_screens import NUMERIC
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import by_id, js_object
from ui.browser.platform.folders import files_in
from ui.kit.markup import Content, h
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, field, file_button, problem, submit
from ui.learn.analysis.forms import FormError, mine_total
from ui.learn.analysis.pasting import MOST_BYTES_READ, Pasted, Unread


class PasteScreen(Screen):
    title = "analysis.paste"

    def __init__(self, go: Navigator, take: Callable[[Position], object], text: str) -> None:
        super().__init__(go)
        self._take = take
        self._text = text

    def body(self) -> Content:
        t = self.t
        box = h(
            "textarea",
            # A browser drops the first line break of a text box.
            f"\n{self._text}",
            id="analysis-pasted",
            aria_label=t("analysis.paste.label"),
            rows="7",
            wrap="off",
            spellcheck="false",
            autocapitalize="off",
            on_input=self._typed,
        )
        return (
            h("p.note", t("analysis.paste.note")),
            box,
            h("div.stack", self._ways_on(), id="analysis-question"),
        )

    def opened(self) -> None:
        if self._text:
            self._read(Pasted(self._text))
        else:
            by_id("analysis-pasted").focus()

    def open_files(self, files: list[Any]) -> None:
        async def read_first() -> None:
            try:
                [file] = await files_in(files[:1])
                pasted = Pasted(await file.read(0, MOST_BYTES_READ))
            except OSError:
                self.show_problem("analysis-paste-problem", Message("analysis.paste.unreadable"))
            else:
                by_id("analysis-pasted").value = self._text = pasted.preview
                self._read(pasted)

        if files:
            self.run(read_first())

    def _ways_on(self, reason: Message | None = None) -> Content:
        t = self.t
        return problem("analysis-paste-problem", reason and t.say(reason)), actions(
            file_button(t("analysis.paste.file"), self.open_files),
            button(t("analysis.this"), lambda: self._read(Pasted(self._text)), "primary"),
        )

    def _typed(self, text: str) -> None:
        self._text = text
        self.region.update("analysis-question", self._ways_on())

    def _read(self, pasted: Pasted) -> None:
        def read() -> None:
            found = pasted.read()
            if isinstance(found, Position):
                self.close()
                self._take(found)
                return
            self.region.update("analysis-question", self._question(pasted, found))
            question = by_id("analysis-question")
            if found.asks_for_mines or found.symbol:
                question.querySelector("input, button").focus()
            question.scrollIntoView(js_object(block="nearest"))

        self.do(read, under_bar=pasted.is_long)

    def _question(self, pasted: Pasted, unread: Unread) -> Content:
        t = self.t
        if unread.asks_for_mines:
            return h(
                "form",
                field(t("analysis.paste.how_many"), "mines", **NUMERIC),
                problem("analysis-paste-problem"),
                actions(submit(t("analysis.this"))),
                on_submit=partial(self._count_given, pasted),
            )
        if (symbol := unread.symbol) is None:
            return self._ways_on(unread.reason)
        answers = (
            button(
                t(f"analysis.meaning.{meaning}"),
                partial(self._meant, pasted, symbol, meaning),
                data_layer=True,
            )
            for meaning in unread.meanings
        )
        asked = h("p", h("strong", t.say(unread.question)), role="alert")
        return h("p.note", t.say(unread.reason)), asked, actions(answers)

    def _meant(self, pasted: Pasted, symbol: str, meaning: str) -> None:
        pasted.meanings[symbol] = meaning
        self._read(pasted)

    def _count_given(self, pasted: Pasted, fields: dict[str, str]) -> None:
        try:
            pasted.mines = mine_total(fields["mines"])
        except FormError as error:
            self.show_problem("analysis-paste-problem", error.message)
        else:
            self._read(pasted)

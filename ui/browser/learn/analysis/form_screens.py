"""The analysis board's size and its mine count."""

from functools import partial

from engine import LEVELS, Spec
from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import by_id
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, choice, field, problem, section, submit, switch
from ui.learn.analysis.draft import Draft
from ui.learn.analysis.editor import Editor
from ui.learn.analysis.forms import FormError, with_count, with_size
from ui.learn.analysis.workbench import Workbench

NUMERIC = {"inputmode": "numeric", "autocomplete": "off"}


class CountScreen(Screen):
    title = "analysis.count"

    def __init__(self, go: Navigator, editor: Editor) -> None:
        super().__init__(go)
        self._editor = editor
        self._as_mines_left = editor.draft.by_mines_left

    def body(self) -> Content:
        t, position = self.t, self._editor.draft.position
        kinds = {False: t("analysis.count.total"), True: t("analysis.count.left")}
        count = position.mines_left if self._as_mines_left else position.mines
        return h(
            "form",
            choice(
                "kind",
                t("analysis.count"),
                kinds,
                self._as_mines_left,
                self._choose,
                labelled=False,
            ),
            field(t("levels.mines"), "mines", id="analysis-mines", value=str(count), **NUMERIC),
            h("p.note", t("analysis.count.note")),
            problem("analysis-count-problem"),
            actions(submit(t("action.save"))),
            on_submit=self._save,
        )

    def opened(self) -> None:
        by_id("analysis-mines").focus()
        by_id("analysis-mines").select()

    def _choose(self, as_mines_left: bool) -> None:
        position, box = self._editor.draft.position, by_id("analysis-mines")
        counts = {False: str(position.mines), True: str(position.mines_left)}
        # A count that the player has typed stays.
        if box.value == counts[self._as_mines_left]:
            box.value = counts[as_mines_left]
        self._as_mines_left = as_mines_left

    def _save(self, fields: dict[str, str]) -> None:
        try:
            draft = with_count(
                self._editor.draft, fields["mines"], as_mines_left=self._as_mines_left
            )
        except FormError as error:
            self.show_problem("analysis-count-problem", error.message)
        else:
            self.close()
            self._editor.replace(draft)


class SizeScreen(Screen):
    title = "analysis.new"

    def __init__(self, go: Navigator, bench: Workbench) -> None:
        super().__init__(go)
        self._bench = bench

    def body(self) -> Content:
        t, draft = self.t, self._bench.editor.draft
        width, height = draft.position.size
        sizes = {"width": width, "height": height, "mines": draft.position.mines}
        fields = (
            field(t(f"levels.{name}"), name, value=str(n), **NUMERIC) for name, n in sizes.items()
        )
        levels = (
            button(t(f"level.{name}"), partial(self._pick, spec)) for name, spec in LEVELS.items()
        )
        keep = switch(t("analysis.new.keep"), None, False, lambda _: None, name="keep")
        custom = h(
            "form",
            h("div.fields", fields),
            not draft.is_empty and keep,
            problem("analysis-size-problem"),
            actions(submit(t("analysis.new.apply"))),
            on_submit=self._save,
        )
        return actions(levels), section(t("level.custom"), custom)

    def _pick(self, level: Spec) -> None:
        self._use(Draft.empty(level.width, level.height, level.mines))

    def _save(self, fields: dict[str, str]) -> None:
        typed = fields["width"], fields["height"], fields["mines"]
        try:
            self._use(with_size(self._bench.editor.draft, *typed, keep_cells="keep" in fields))
        except FormError as error:
            self.show_problem("analysis-size-problem", error.message)

    def _use(self, draft: Draft) -> None:
        self.close()
        self._bench.take(draft)
        self._bench.edit()

"""Saving a game as a replay file, or its board as a board file."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from engine.formats import FormatError, write_mbf
from ui.browser.kit.name_field import name_field
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.transfer import download
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, choice, or_dash, problem, table
from ui.records.finished_game import FinishedGame
from ui.records.replays.evf_caveats import Caveats, evf_caveats
from ui.records.replays.replay_files import as_evf, format_message
from ui.records.replays.signature import Signature

_CLICKS = ("left", "right", "double", "wasted")


class ExportScreen(Screen):
    title = "export.title"

    def __init__(self, go: Navigator, game: FinishedGame, signature: Signature) -> None:
        super().__init__(go)
        self._game = game
        self._signature = signature
        self._formats = ("evf", "mbf") if game.log.moves else ("mbf",)
        self._format = self._formats[0]
        self._caveats = Caveats([], {})

    def opened(self) -> None:
        if self._format == "evf":
            self.do(self._find_caveats, under_bar=self._game.log.is_large)

    def body(self) -> Content:
        t = self.t
        formats = {name: t(f"export.{name}") for name in self._formats}
        return (
            choice("format", t("export.format"), formats, self._format, self._choose),
            h("p.note", t(f"export.{self._format}.note")),
            self._format == "evf" and h("div.offer", self._caveats_in_words(), id="export-caveats"),
            self._format == "evf" and name_field(t, self._signature, self._signature.change),
            problem("export-problem"),
            actions(button(t("action.save"), self._save, "primary", "download")),
        )

    def _find_caveats(self) -> None:
        try:
            self._caveats = evf_caveats(self._game)
        except FormatError as error:
            self.show_problem("export-problem", format_message(error))
        else:
            self.region.update("export-caveats", self._caveats_in_words())

    def _caveats_in_words(self) -> Content:
        t, (notes, numbers) = self.t, self._caveats
        headings = t("export.differs"), t("export.here"), t("export.there")
        rows = (self._row(name, pair) for name, pair in numbers.items())
        return (
            [h("p", t(note)) for note in notes],
            bool(numbers) and table(t("export.differs"), headings, rows),
        )

    def _row(self, name: str, values: tuple[float | None, ...]) -> Content:
        t, locale = self.t, self.locale
        writers: dict[str, Callable[[float], str]] = {
            "time": lambda time_ms: locale.duration(int(time_ms)),
            "speed": partial(locale.number, digits=2),
            "efficiency": locale.percent,
            "flags": lambda used: t("numbers.flags.used" if used else "numbers.flags.none"),
            "path": partial(locale.number, digits=1),
        }
        title = t(f"export.clicks.{name}" if name in _CLICKS else f"numbers.{name}")
        cells = (or_dash(value, writers.get(name, locale.number)) for value in values)
        return h("tr", (h("td", cell) for cell in (title, *cells)))

    def _choose(self, name: str) -> None:
        self._format = name
        self.redraw()

    def _save(self) -> None:
        self.do(self._hand_over, under_bar=self._game.log.is_large)

    def _file(self) -> bytes:
        if self._format == "mbf":
            return write_mbf(self._game.log.board)
        return as_evf(self._game, self._signature.name)

    def _hand_over(self) -> None:
        try:
            data = self._file()
        except FormatError as error:
            self.show_problem("export-problem", format_message(error))
            return
        record = self._game.record
        day = datetime.fromtimestamp(record.ended / 1000).date().isoformat()
        download(f"minesweeper-{record.level}-{day}-{record.time_ms}ms.{self._format}", data)
        self.close()


def build(app: App, game: FinishedGame) -> ExportScreen:
    return ExportScreen(app.go, game, app.parts.signature(game))

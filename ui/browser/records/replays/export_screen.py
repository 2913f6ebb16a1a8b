"""Saving a game as a replay file, or its board as a board file."""

from datetime import datetime

from engine.formats import FormatError, write_mbf
from engine.slices import Slices
from ui.browser.kit.name_field import name_field
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.progress import foreground_task
from ui.browser.platform.transfer import download
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, choice, problem
from ui.records.finished_game import FinishedGame
from ui.records.replays.replay_files import as_evf, format_message
from ui.records.replays.signature import Signature


class ExportScreen(Screen):
    title = "export.title"

    def __init__(self, go: Navigator, game: FinishedGame, signature: Signature) -> None:
        super().__init__(go)
        self._game = game
        self._signature = signature
        self._formats = ("evf", "mbf") if game.log.moves else ("mbf",)
        self._format = self._formats[0]
        self._writing = foreground_task(self.locale)
        self.listeners.until_closed(self._writing.cancel)

    def body(self) -> Content:
        t = self.t
        formats = {name: t(f"export.{name}") for name in self._formats}
        return (
            choice("format", t("export.format"), formats, self._format, self._choose),
            h("p.note", t(f"export.{self._format}.note")),
            self._format == "evf" and name_field(t, self._signature, self._signature.change),
            problem("export-problem"),
            actions(button(t("action.save"), self._save, "primary", "download")),
        )

    def _choose(self, name: str) -> None:
        self._writing.cancel()
        self._format = name
        self.redraw()

    def _save(self) -> None:
        if not self._writing.busy:
            self._writing.start(self._file(), self._hand_over)

    def _file(self) -> Slices[bytes | FormatError]:
        if self._format == "mbf":
            return write_mbf(self._game.log.board)
        try:
            return (yield from as_evf(self._game, self._signature.name))
        except FormatError as error:
            return error

    def _hand_over(self, data: bytes | FormatError) -> None:
        if isinstance(data, FormatError):
            self.show_problem("export-problem", format_message(data))
            return
        record = self._game.record
        day = datetime.fromtimestamp(record.ended / 1000).date().isoformat()
        download(f"minesweeper-{record.level}-{day}-{record.time_ms}ms.{self._format}", data)
        self.close()


def build(app: App, game: FinishedGame) -> ExportScreen:
    return ExportScreen(app.go, game, app.parts.signature(game))

"""Saving a game as a replay file, or its board as a board file."""

from datetime import datetime

from engine.formats import FormatError, write_mbf
from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.transfer import download
from ui.browser.screens.dialog import Screen
from ui.browser.screens.name_field import name_field
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, choice, problem
from ui.records.played import Played
from ui.records.replay_files import as_evf, format_message
from ui.records.signature import Signature


class ExportScreen(Screen):
    title = "export.title"

    def __init__(self, dialogs: Dialogs, game: Played, signature: Signature) -> None:
        super().__init__(dialogs)
        self._game = game
        self._signature = signature
        self._formats = ("evf", "mbf") if game.log.moves else ("mbf",)
        self._format = self._formats[0]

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
        self._format = name
        self.redraw()

    def _save(self) -> None:
        game, record = self._game, self._game.record
        try:
            is_replay = self._format == "evf"
            data = as_evf(game, self._signature.name) if is_replay else write_mbf(game.log.board)
        except FormatError as error:
            self.show_problem("export-problem", format_message(error))
            return
        day = datetime.fromtimestamp(record.ended / 1000).date().isoformat()
        download(f"minesweeper-{record.level}-{day}-{record.time_ms}ms.{self._format}", data)
        self.close()

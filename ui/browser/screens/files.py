"""Opening files that were picked or dropped: replays, boards or a backup."""

from collections.abc import Callable
from typing import Any

from engine.formats import FormatError, check_size, read
from ui.browser.navigator import Navigator
from ui.browser.platform.transfer import PickedFile
from ui.kit.device import TimeSource
from ui.kit.storage import StorageError
from ui.kit.translation import Message
from ui.records.history import History
from ui.records.recorder import Recorder
from ui.records.replay_files import format_message, imported_game

_BACKUP_ENDINGS = (".gz", ".jsonl", ".json")


class FileOpener:
    def __init__(
        self, go: Navigator, history: History, recorder: Recorder, time: TimeSource
    ) -> None:
        self._go = go
        self._history = history
        self._recorder = recorder
        self._time = time

    async def open_replays(self, files: list[Any]) -> list[Message]:
        """Keep each game in the history, show it if there is only one, and say what went wrong."""
        problems = []
        for file in files:
            try:
                await self._open_replay(file, show=len(files) == 1)
            except FormatError as error:
                reason = format_message(error)
            except OSError:
                reason = Message("file.unreadable")
            except StorageError:
                reason = Message("storage.unreadable")
            else:
                continue
            problems.append(Message("file.refused", {"name": file.name, "reason": reason}))
        return problems

    async def open_dropped(self, files: list[Any], tell: Callable[[Message], object]) -> None:
        self._go.close_all()
        if files[0].name.lower().endswith(_BACKUP_ENDINGS):
            self._go.backup(dropped=files[0])
        elif len(files) > 1:
            self._go.history(dropped=files)
        else:
            for problem in await self.open_replays(files):
                tell(problem)

    async def _open_replay(self, file: Any, *, show: bool) -> None:
        check_size(file.size)
        replay = read(await PickedFile(file).read(0, file.size), file.name)
        record, log = imported_game(replay, self._history.player, self._time.wall())
        if log.moves:
            await self._recorder.add_imported(record, log)
        if show:
            heading = Message("replay.imported", {"name": replay.player or file.name})
            self._go.replay(log, heading, player=replay.player, file=replay)

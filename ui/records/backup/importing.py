"""Bringing a backup in: checking all of it, merging it, and saying what came of that."""

from collections.abc import Callable
from typing import NamedTuple

from ui.game import keys
from ui.game.log import Log
from ui.game.save_format import Save, group_parts
from ui.game.saves import Saves
from ui.game.setup import Setup, remembered_spec
from ui.kit.device import TimeSource
from ui.kit.storage import UNREADABLE, Facts, StorageError
from ui.kit.store import Store
from ui.records.backup.format import BackupError, File
from ui.records.backup.reader import BackupReader
from ui.records.backup.summary import Imported
from ui.records.merge import Merger
from ui.records.record import Record
from ui.records.recorder import Recorder
from ui.records.results import read_unsent
from ui.settings import Settings, is_valid

_BUNDLES_IN_A_WRITE = 100
# Checking a file takes about this share of the time, and merging it the rest.
_CHECKING_SHARE = 0.2

Report = Callable[[float], object]


class _Contents(NamedTuple):
    settings: dict[str, object]
    results: int


class Importer:
    def __init__(
        self, store: Store, settings: Settings, saves: Saves, recorder: Recorder, time: TimeSource
    ) -> None:
        self._store = store
        self._settings = settings
        self._saves = saves
        self._recorder = recorder
        self._time = time

    async def bring_in(self, file: File, report: Report) -> Imported:
        """Raises BackupError, OSError or StorageError only while nothing has been changed."""
        contents = await self._check(file, lambda done: report(done * _CHECKING_SHARE))
        before = {save.id: save for save in await self._saves.games()}
        merger = Merger(self._store, self._time)
        try:
            await _merge(file, merger, lambda done: report(1 - (1 - done) * (1 - _CHECKING_SHARE)))
            after = {save.id: save for save in await self._saves.games()}
            modes = merger.saves | {game_id: save.setup.mode for game_id, save in before.items()}
            gone = [(mode, game_id) for game_id, mode in modes.items() if game_id not in after]
            retired = sum([await self._saves.has_ended(*game) for game in gone])
        except (StorageError, OSError, BackupError):
            return Imported(merger.new_games, merger.known_games, complete=False)

        level = contents.settings.pop("board", None)
        level_is_chosen = "board" in self._settings.chosen()
        taken, kept = self._settings.fill_in(contents.settings)
        await self._recorder.send_unsent()
        return Imported(
            merger.new_games,
            merger.known_games,
            arrived=tuple(save for save in after.values() if _is_news(save, before.get(save.id))),
            retired=retired,
            attempts=merger.new_attempts,
            unreadable=merger.unreadable,
            results=contents.results,
            settings_taken=taken,
            settings_kept=kept,
            level=Setup(remembered_spec(level)) if isinstance(level, dict) else None,
            level_is_chosen=level_is_chosen,
        )

    async def _check(self, file: File, report: Report) -> _Contents:
        reader, results = BackupReader(file), set[str]()
        async for bundle in reader.bundles():
            # Version 1 has no checksum, but it never wrote a fact that it could not read.
            if reader.header.get("version") == 1 and not self._is_sound(bundle):
                raise BackupError("damaged")
            results.update(key for key in bundle if key.startswith(keys.UNSENT))
            report(reader.progress)
        settings = reader.header["settings"].items()
        return _Contents({name: v for name, v in settings if is_valid(name, v)}, len(results))

    def _is_sound(self, bundle: Facts) -> bool:
        try:
            for (slot, game_id), parts in group_parts(bundle).items():
                Save(slot, game_id, parts).restore(self._time)
            for key, text in bundle.items():
                if key.startswith(keys.LOGS):
                    Log.from_json(text)
                elif (key.startswith(keys.RECORDS) and Record.from_json(text).key != key) or (
                    key.startswith(keys.UNSENT) and read_unsent(text) is None
                ):
                    return False
        except UNREADABLE:
            return False
        return True


async def _merge(file: File, merger: Merger, report: Report) -> None:
    reader, batch = BackupReader(file), []
    async for bundle in reader.bundles():
        batch.append(bundle)
        if len(batch) == _BUNDLES_IN_A_WRITE:
            await merger.take(batch)
            batch = []
            report(reader.progress)
    await merger.take(batch)


def _is_news(save: Save, before: Save | None) -> bool:
    if save.replacements or not save.begun:
        return False
    return before is None or bool(before.replacements) or len(save.moves) > len(before.moves)

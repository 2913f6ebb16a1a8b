"""Bringing a backup in: checking all of it, merging it, and saying what came of that."""

from collections.abc import Callable
from typing import Any

from ui.game.boards.setup import Setup, remembered_spec
from ui.game.saves.save_format import Save
from ui.game.saves.saves import Saves
from ui.kit.device import TimeSource
from ui.records.backup.backup_format import VERSION, BackupError, BackupFile
from ui.records.backup.backup_reader import BackupReader
from ui.records.backup.old.shared_backup import SharedBackup
from ui.records.backup.summary import Imported
from ui.records.merging.handover import Handover
from ui.records.merging.merge import Merger
from ui.records.recorder import Recorder
from ui.settings import Settings, is_valid
from ui.storage import keys
from ui.storage.database import Facts, StorageError
from ui.storage.players import Player, Players

_BUNDLES_IN_A_WRITE, _CHARACTERS_IN_A_WRITE = 200, 2_000_000
# Checking a file takes about this share of the time, and merging it the rest.
_CHECKING_SHARE = 0.2

ReportProgress = Callable[[float], object]


class BackupImporter:
    def __init__(
        self,
        players: Players,
        handover: Handover,
        settings: Settings,
        saves: Saves,
        recorder: Recorder,
        time: TimeSource,
    ) -> None:
        self._players = players
        self._handover = handover
        self._settings = settings
        self._saves = saves
        self._recorder = recorder
        self._time = time

    async def bring_in(self, file: BackupFile, report: ReportProgress) -> Imported:
        """Raises BackupError, OSError or StorageError only while nothing has been changed."""
        merging = _Merging(file, self._players, self._time)
        await merging.check(lambda done: report(done * _CHECKING_SHARE))
        await self._handover.settled()
        before = {save.id: save for save in await self._saves.games()}
        try:
            await merging.merge(lambda done: report(1 - (1 - done) * (1 - _CHECKING_SHARE)))
            after = {save.id: save for save in await self._saves.games()}
            modes = merging.own.saves | {game: save.setup.mode for game, save in before.items()}
            gone = [(mode, game_id) for game_id, mode in modes.items() if game_id not in after]
            retired = sum([await self._saves.has_ended(*game) for game in gone])
        except (StorageError, OSError, BackupError):
            return merging.counts._replace(complete=False)

        settings = {k: v for k, v in merging.header["settings"].items() if is_valid(k, v)}
        level = settings.pop("board", None)
        level_is_chosen = self._settings.has_chosen_level
        taken, kept = self._settings.fill_in(settings)
        await self._recorder.send_unsent()
        return merging.counts._replace(
            arrived=tuple(save for save in after.values() if _is_news(save, before.get(save.id))),
            retired=retired,
            settings_taken=taken,
            settings_kept=kept,
            level=Setup(remembered_spec(level)) if isinstance(level, dict) else None,
            level_is_chosen=level_is_chosen,
        )


class _Merging:
    """The two passes over one file."""

    def __init__(self, file: BackupFile, players: Players, time: TimeSource) -> None:
        self._file = file
        self._time = time
        self._importer = players.current
        self._shared = SharedBackup(players, time)
        self._results: set[str] = set()
        self.own = Merger(self._importer, time)
        self._mergers = {self._importer: self.own}
        self.header: dict[str, Any] = {}

    @property
    def counts(self) -> Imported:
        mergers = self._mergers.values()
        return Imported(
            sum(merger.new_games for merger in mergers),
            sum(merger.known_games for merger in mergers),
            attempts=sum(merger.new_attempts for merger in mergers),
            unreadable=sum(merger.unreadable for merger in mergers),
            results=len(self._results),
        )

    async def check(self, report: ReportProgress) -> None:
        reader = BackupReader(self._file)
        self.header = reader.header
        async for bundle in reader.bundles():
            if (version := self.header.get("version")) != VERSION:
                self._shared.note(bundle, version)
            self._results.update(key for key in bundle if key.startswith(keys.UNSENT))
            report(reader.progress)

    async def merge(self, report: ReportProgress) -> None:
        reader, is_shared = BackupReader(self._file), self.header["version"] != VERSION
        batch: dict[Player, list[Facts]] = {}
        count = size = 0
        async for bundle in reader.bundles():
            taker, some = (
                self._shared.shared_out(bundle) if is_shared else (self._importer, [bundle])
            )
            batch.setdefault(taker, []).extend(some)
            count, size = count + 1, size + sum(map(len, bundle.values()))
            if count == _BUNDLES_IN_A_WRITE or size > _CHARACTERS_IN_A_WRITE:
                await self._take(batch)
                batch, count, size = {}, 0, 0
                report(reader.progress)
        await self._take(batch)

    async def _take(self, batch: dict[Player, list[Facts]]) -> None:
        for taker, bundles in batch.items():
            await self._mergers.setdefault(taker, Merger(taker, self._time)).take(bundles)


def _is_news(save: Save, before: Save | None) -> bool:
    if save.replacements or not save.begun:
        return False
    return before is None or bool(before.replacements) or len(save.moves) > len(before.moves)

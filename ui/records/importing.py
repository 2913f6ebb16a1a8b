"""Bringing replay files into the history, one at a time, with an account of what became of each."""

import asyncio
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from engine import RULES_VERSION
from engine.formats import FormatError, check_size
from engine.formats.reading import readings
from engine.slices import Slices
from ui.game import keys
from ui.game.long_logs import writing_log
from ui.kit.device import TimeSource
from ui.kit.storage import StorageError
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.kit.translation import Message
from ui.records.history import History
from ui.records.ledger import readable_records
from ui.records.played import Played
from ui.records.record import GUEST, VERSION, Record
from ui.records.replay_files import content_of, format_message, imported_game, imported_id

T = TypeVar("T")

BACKUP_ENDINGS = (".gz", ".jsonl", ".json")


class File(Protocol):
    name: str
    size: int
    # When it was last written, in milliseconds since 1970.
    modified: int

    async def read(self, start: int, end: int) -> bytes:
        """Raises OSError."""


class Report:
    """An import's results so far. It is always up to date, so a cancelled import has one too."""

    def __init__(self) -> None:
        self.files = self.files_read = self.added = self.known = 0
        # How far the game that is being read has got, from 0 to 1.
        self.share_of_game = 0.0
        # With the name of its file, each board that came without moves, and so is not kept.
        self.boards: list[tuple[str, Played]] = []
        self.refused: list[tuple[str, Message]] = []
        # A set is listed once for its boards, and once for each reason. The rest are only counted.
        self.unlisted_boards = self.unlisted_refusals = 0
        self.latest: tuple[str, Played] | None = None

    @property
    def only_game(self) -> tuple[str, Played] | None:
        """The game or board, with its file's name, if one file was given and held just that."""
        found = self.added + self.known + len(self.boards) + self.unlisted_boards
        return self.latest if (self.files, found, self.refused) == (1, 1, []) else None


class ReplayImporter:
    def __init__(self, store: Store, history: History, time: TimeSource) -> None:
        self._store = store
        self._history = history
        self._time = time

    async def bring_in(
        self, files: Sequence[File], report: Report, progress: Callable[[], object]
    ) -> None:
        """It stops at the first game that storage will not take, and `report` says so."""
        report.files += len(files)
        player = self._history.player
        for file in files:
            try:
                await self._take_file(file, player, report, progress)
            except FormatError as error:
                report.refused.append((file.name, format_message(error)))
            except OSError:
                report.refused.append((file.name, Message("file.unreadable")))
            except StorageError:
                report.refused.append((file.name, Message("file.not_stored")))
                report.files_read += 1
                return
            report.files_read += 1
            progress()

    async def _take_file(
        self, file: File, player: str, report: Report, progress: Callable[[], object]
    ) -> None:
        if file.name.lower().endswith(BACKUP_ENDINGS):
            report.refused.append((file.name, Message("file.backup")))
            return
        check_size(file.size)
        now = self._time.wall()
        undated_at = file.modified if 0 < file.modified < now else now

        async def work(start: float, end: float, steps: Slices[T]) -> T:
            def tell(share: float) -> None:
                report.share_of_game = start + (end - start) * share
                progress()

            return await in_slices(steps, self._time, tell)

        reasons: set[str] = set()
        boards_before = len(report.boards)
        for reading in readings(await file.read(0, file.size), file.name):
            replay = await work(0, 0.55, reading)
            if isinstance(replay, FormatError):
                if replay.code in reasons:
                    report.unlisted_refusals += 1
                else:
                    reasons.add(replay.code)
                    report.refused.append((file.name, format_message(replay)))
            elif not replay.moves and len(report.boards) > boards_before:
                report.unlisted_boards += 1
            else:
                content = await work(0.55, 0.6, content_of(replay))
                making = imported_game(replay, imported_id(content, player), player, undated_at)
                await self._take_game(file.name, await work(0.6, 1, making), content, report)
            report.share_of_game = 0
            progress()
            # A short game that is not stored waits for nothing, and a set may hold thousands.
            await asyncio.sleep(0)

    async def _take_game(self, name: str, game: Played, content: str, report: Report) -> None:
        report.latest = name, game
        if not game.log.moves:
            report.boards.append(report.latest)
            return
        held = await self._held_copy(game, content)
        text = await in_slices(writing_log(game.log, RULES_VERSION, game.beside_log()), self._time)
        # Cancelling must not come between a write and its count.
        await asyncio.shield(self._keep(game, text, held, report))

    async def _keep(self, game: Played, log_text: str, held: Record | None, report: Report) -> None:
        record = game.record
        if held is None or held.version < VERSION:
            if held:
                # An earlier version kept neither the file's date nor its pointer.
                record = record._replace(id=held.game_id, player=held.player).named_by_content()
            facts = {record.key: record.to_json()}
            facts[keys.log_key(record.id)] = log_text
            # The try is dated now. With the file's date, importing one's own exported game would
            # turn the original into a second try.
            begun = keys.try_key(record.board_hash, record.game_id, self._time.wall())
            facts[begun] = record.player
            await self._store.bring_in(facts)
        if held is None or await self._history.undo_deletion(game.record._replace(id=held.id)):
            report.added += 1
        else:
            report.known += 1

    async def _held_copy(self, game: Played, content: str) -> Record | None:
        """The player's newest record of this game. Its id may be from before a change of owner."""
        record, owners = game.record, await self._history.owners()
        tries = await self._store.read(f"{keys.TRIES}{record.board_hash}/")
        importers = {record.player, GUEST, *tries.values()}
        ids = {imported_id(content, player) for player in importers}
        on_board = ids | {key.split("/")[2] for key in tries}
        stored = await self._store.read(*(keys.record_key(record.mode, each) for each in on_board))
        # A game that was saved again in another format may have other wasted clicks.
        when = attrgetter("ended", "time_ms", "bbbv_solved")
        copies = (
            r for r in readable_records(stored) if r.game_id in ids or when(r) == when(record)
        )
        own = (r for r in copies if owners.of(r.game_id, r.player) == record.player)
        return max(own, key=lambda copy: copy.version, default=None)

"""Bringing replay files into the history, one at a time, with an account of what became of each."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol

from engine.formats import FormatError, check_size, games_in_set, read_all
from ui.kit.device import TimeSource
from ui.kit.translation import Message
from ui.records.finished_game import FinishedGame
from ui.records.history.history import History
from ui.records.merging.merge import Merger
from ui.records.record import Record, imported_id, readable_records
from ui.records.replays.name_reading import Languages, NameReading, corrects_name
from ui.records.replays.replay_files import content_of, format_message, imported_game
from ui.settings import Settings
from ui.storage import keys
from ui.storage.database import Facts, StorageError
from ui.storage.players import Player

BACKUP_ENDINGS = (".gz", ".jsonl", ".json")
# So many files are read ahead, to have more than one name to show when their language is asked.
_MOST_WAITING = 20
# These speak of "the file", which for one game of a set would blame all the others.
_DAMAGE = ("unknown_format", "cut_off", "damaged", "bad_mines")


class ReplayFile(Protocol):
    name: str
    size: int
    # When it was last written, in milliseconds since 1970.
    modified: int

    async def read(self, start: int, end: int) -> bytes:
        """Raises OSError."""


class ImportReport:
    """An import's results so far. It is always up to date, so a cancelled import has one too."""

    def __init__(self) -> None:
        self.files = self.files_read = self.added = self.known = self.renamed = 0
        # How much has been read of the file in hand, which can be a set of thousands of games.
        self.share_of_file = 0.0
        # With the name of its file, each board that came without moves, and so is not kept.
        self.boards: list[tuple[str, FinishedGame]] = []
        self.refused: list[tuple[str, Message]] = []
        # A set is listed once for its boards, and once for each reason. The rest are only counted.
        self.unlisted_boards = self.unlisted_refusals = 0
        self.latest: tuple[str, FinishedGame] | None = None
        # The files whose names needed a language. Importing them again reads them in another.
        self.in_language: list[ReplayFile] = []

    @property
    def share_done(self) -> float:
        return (self.files_read + self.share_of_file) / self.files if self.files else 0

    @property
    def only_game(self) -> tuple[str, FinishedGame] | None:
        """The game or board, with its file's name, if one file was given and held just that."""
        found = self.added + self.known + len(self.boards) + self.unlisted_boards
        return self.latest if (self.files, found, self.refused) == (1, 1, []) else None


class _Refusals:
    """Reports the errors of one file. A set of several games gets one line for each reason."""

    def __init__(self, report: ImportReport, name: str, games: int) -> None:
        self._report, self._name, self._games = report, name, games
        # By reason: its line in the report, its first game, and how many games it holds for.
        self._lines: dict[str, tuple[int, int, int]] = {}

    def add(self, error: FormatError, number: int) -> None:
        """`number` is the place, from 1, at which reading gave this error."""
        if number > self._games > 0:
            self._list(Message("file.set_breaks_off", {"count": self._games}))
        elif self._games > 1:
            is_damage = error.code in _DAMAGE
            self._leave_out(
                Message("file.bad_data") if is_damage else format_message(error), number
            )
        else:
            self._list(format_message(error))

    def _list(self, message: Message) -> None:
        self._report.refused.append((self._name, message))

    def _leave_out(self, reason: Message, number: int) -> None:
        refused = self._report.refused
        line, first, earlier = self._lines.get(reason.key, (len(refused), number, 0))
        self._lines[reason.key] = line, first, earlier + 1
        facts = {"count": earlier + 1, "first": first, "games": self._games, "reason": reason}
        refused[line : line + 1] = [(self._name, Message("file.left_out", facts))]
        self._report.unlisted_refusals += bool(earlier)


class ReplayImporter:
    def __init__(self, history: History, settings: Settings, time: TimeSource) -> None:
        self._history = history
        self._settings = settings
        self._time = time

    def name_reading(self, languages: Languages) -> NameReading:
        return NameReading(self._settings, languages)

    async def bring_in(
        self,
        files: Sequence[ReplayFile],
        report: ImportReport,
        progress: Callable[[], object] = lambda: None,
        names: NameReading | None = None,
    ) -> None:
        """It stops at the first game that storage will not take, and `report` says so.

        Without `names`, every name is read as UTF-8.
        """
        report.files += len(files)
        player = self._history.player
        progress()
        left, waiting = deque(files), list[ReplayFile]()
        while left or waiting:
            if names and waiting and (not left or len(waiting) == _MOST_WAITING):
                await names.ask()
                left.extendleft(reversed(waiting))
                waiting = []
            file = left.popleft()
            try:
                if not await self._take_file(file, player, report, progress, names):
                    waiting.append(file)
                    continue
            except FormatError as error:
                report.refused.append((file.name, format_message(error)))
            except OSError:
                report.refused.append((file.name, Message("file.unreadable")))
            except StorageError:
                report.refused.append((file.name, Message("file.not_stored")))
                report.files_read += 1
                return
            finally:
                report.share_of_file = 0
            report.files_read += 1
            progress()

    async def _take_file(
        self,
        file: ReplayFile,
        player: Player,
        report: ImportReport,
        progress: Callable[[], object],
        names: NameReading | None,
    ) -> bool:
        """False if it must wait until its name's language is known. A set never has to."""
        if file.name.lower().endswith(BACKUP_ENDINGS):
            report.refused.append((file.name, Message("file.backup")))
            return True
        check_size(file.size)
        now = self._time.wall()
        undated_at = file.modified if 0 < file.modified < now else now

        data = await file.read(0, file.size)
        games = games_in_set(data, file.name)
        refusals, boards_before = _Refusals(report, file.name, games), len(report.boards)
        for number, replay in enumerate(read_all(data, file.name), 1):
            if isinstance(replay, FormatError):
                refusals.add(replay, number)
            elif not replay.moves and len(report.boards) > boards_before:
                report.unlisted_boards += 1
            else:
                if names and (named := names.in_language(replay)):
                    if names.must_ask:
                        return False
                    replay = named
                    report.in_language.append(file)
                game_id = await _unspent_id(imported_id(content_of(replay)), player)
                game = imported_game(replay, game_id, undated_at)
                await self._take_game(file.name, game, player, report)
            report.share_of_file = number / max(games, number)
            progress()
            # The page gets a turn between games, even those that wait for no storage.
            await asyncio.sleep(0)
        return True

    async def _take_game(
        self, name: str, game: FinishedGame, player: Player, report: ImportReport
    ) -> None:
        report.latest = name, game
        if not game.log.moves:
            report.boards.append(report.latest)
            return
        held = await self._held_copy(game.record, player)
        # Cancelling must not come between a write and its count.
        await asyncio.shield(self._keep(game, held, player, report))

    async def _keep(
        self, game: FinishedGame, held: Record | None, player: Player, report: ImportReport
    ) -> None:
        was_deleted = held is not None and await self._history.undo_deletion(held)
        if held is None:
            await self._store(game, game.record.game_id, player)
        elif held.rough:
            await self._store(game, held.game_id, player)
        elif corrects_name(game.record, held):
            await self._rename(held, game, player)
            report.renamed += 1
        if held is None or was_deleted:
            report.added += 1
        else:
            report.known += 1

    async def _rename(self, held: Record, read: FinishedGame, player: Player) -> None:
        """A stored record never changes. So it is erased, on every device, and a copy is stored."""
        game = await self._history.in_full(held) or read
        game = game._replace(record=held._replace(name=read.record.name))
        game_id = await _unspent_id(imported_id(held.game_id), player)
        await self._store(game, game_id, player, {keys.erasure_key(held.game_id): held.mode})

    async def _store(
        self, game: FinishedGame, game_id: str, player: Player, *with_it: Facts
    ) -> None:
        record = game.record._replace(id=game_id).named_by_content()
        facts = {record.key: record.to_json(), keys.log_key(record.id): game.log_json()}
        begun = {keys.try_key(record.board_hash, game_id): ""}
        await Merger(player, self._time).take([facts, begun, *with_it])

    async def _held_copy(self, record: Record, player: Player) -> Record | None:
        """The best record that the player has of this game, under whichever id."""
        await self._history.settled()
        tries = await player.store.keys(keys.try_key(record.board_hash, ""))
        ids = {record.game_id, *map(keys.game_of, tries)}
        stored = await player.store.read(*(keys.record_key(record.mode, each) for each in ids))
        # A game that was saved again in another format may have other wasted clicks.
        when, how = attrgetter("ended", "time_ms", "bbbv_solved"), record.ending[1:]
        copies = (
            r
            for r in readable_records(stored)
            if r.game_id == record.game_id or when(r) == when(record) or r.ending[1:] == how
        )
        return min(copies, key=lambda copy: bool(copy.rough), default=None)


async def _unspent_id(game_id: str, player: Player) -> str:
    """An erased game's id is spent, so its file is imported under the next in a fixed series."""
    while await player.store.first_key(keys.erasure_key(game_id)):
        game_id = imported_id(game_id)
    return game_id

"""Games in progress, saved after every move.

Each move is a fact of its own, with the tab's name in its key. So saving costs the same however
long the log is, and two tabs that play one game cannot overwrite each other's moves.
"""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from weakref import WeakKeyDictionary

from ui.game.play import WELL_UNDER_WAY_MOVES, Play
from ui.game.saves.picture import picture_of
from ui.game.saves.replacements import Replacement, in_force, weightiest
from ui.game.saves.save_format import (
    HEADER,
    HELPED,
    RIVAL,
    STATE,
    Save,
    group_parts,
    header_of,
    name_moves,
    path_parts,
    reach_of,
    state_of,
)
from ui.kit.device import Platform
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, StorageError, under
from ui.storage.players import Player, Players
from ui.storage.store import Store

# How many replaced games each slot keeps. Short ones are counted separately, so that quick restarts
# cannot push out a long game.
LONG_REPLACED_GAMES_KEPT = 5
SHORT_REPLACED_GAMES_KEPT = 1
_MOST_READS = 3


class _Written:
    """How one copy of a game in memory stands to its save."""

    def __init__(self, save: Save | None = None, moves: int = 0) -> None:
        # The parts that hold its moves, how many of the moves they cover, and how much of its path.
        self.move_parts: Facts = dict(save.moves) if save else {}
        self.moves = moves
        self.stretches = len(save.stretches) if save else 0
        # The keys of the facts that say it has been replaced.
        self.replacements = list(save.replacements) if save else []
        # Another tab has written to the save since this copy was read.
        self.behind = False


class Saves:
    """The current player's. Every method that reads raises StorageError."""

    def __init__(self, players: Players, platform: Platform) -> None:
        self._players = players
        self._platform = platform
        self._tab = platform.random_bytes(3).hex()
        # The ids of the games that are fully stored, except perhaps for their latest moves.
        self._whole: set[str] = set()
        self._written: WeakKeyDictionary[Play, _Written] = WeakKeyDictionary()
        self._changes_heard = 0
        self.set_aside: Signal[[]] = Signal()
        players.changed.connect(self._note_change)
        players.switched.connect(lambda *_: self._whole.clear())

    def save(self, play: Play, *, header: bool = False) -> "asyncio.Task[bool]":
        """Write the clock, the view and any new moves; with `header`, what seldom changes too."""
        whole, written, path = play.id in self._whole, self._of(play), play.screen.stretches
        new_moves = name_moves(play, written.moves, written.move_parts, self._tab)
        written.move_parts |= new_moves
        parts = {STATE: state_of(play), **(new_moves if whole else written.move_parts)}
        parts |= path_parts(path[written.stretches :] if whole else path)
        written.moves, written.stretches = len(play.moves), len(path)
        if header or not whole:
            parts[HEADER] = header_of(play)
            if play.setup.race or (header and play.setup.day):
                parts[RIVAL] = play.setup.race or ""
            if play.assisted:
                # This has its own key, since a tab that does not know of the help may rewrite the
                # header.
                parts[HELPED] = "true"
        self._whole.add(play.id)
        facts = {play.save_folder + part: value for part, value in parts.items()}
        facts[keys.picture_key(play.setup.slot)] = picture_of(play, written.move_parts)
        return self._players.store.write(facts)

    async def take_over(self, play: Play, giver: Player) -> None:
        """Move a game to the current player's store."""
        if await self.save(play):
            giver.store.write({}, [play.save_folder, keys.picture_key(play.setup.slot)])

    def save_state(self, play: Play) -> None:
        """Write the clock and the view, unless that would bring back a game that was dropped."""
        if play.id in self._whole:
            self.save(play)

    def forget(self, play: Play) -> None:
        """Stop counting on this game being stored: its next save writes all of it."""
        self._whole.discard(play.id)

    def replace(self, play: Play, replacement: Replacement) -> None:
        """Take a game out of its slot. It can be brought back for as long as `games` lists it."""
        folder = keys.replacement_folder(play.setup.mode, play.id)
        key = folder + self._platform.random_bytes(4).hex()
        self._of(play).replacements.append(key)
        self._players.store.write({key: replacement.to_json()}, [keys.picture_key(play.setup.slot)])
        spawn(self._tidy(play.setup.slot))

    def bring_back(self, play: Play) -> None:
        if (written := self._of(play)).replacements:
            self._players.store.write(keys.undoing(written.replacements))
            written.replacements = []
        self.save(play)

    def is_replaced(self, play: Play) -> bool:
        return bool(self._of(play).replacements)

    def copy_replacements(self, just_read: Play, play: Play) -> None:
        self._of(play).replacements = self._of(just_read).replacements

    def is_behind(self, play: Play) -> bool:
        return self._of(play).behind

    def set_behind(self, play: Play, behind: bool) -> None:
        self._of(play).behind = behind

    def move_parts(self, play: Play) -> Mapping[str, str]:
        return self._of(play).move_parts

    async def has_ended(self, mode: str, game_id: str) -> bool:
        return bool(await self._players.store.read(*_endings(mode, game_id)))

    async def load(self, slot: str, wanted: str | None, last_shown: str | None) -> Play | None:
        """The game in a slot.

        Of several, it is `wanted` even if that was replaced, or `last_shown`, or else the latest
        of those that are well under way.
        """

        def precedence(save: Save) -> tuple[bool, bool, int, int, str]:
            progress = min(save.own_moves, WELL_UNDER_WAY_MOVES)
            return save.id == wanted, save.id == last_shown, progress, save.saved_at, save.id

        for _ in range(_MOST_READS):
            heard, stored = self._changes_heard, await self.games(slot)
            # Nothing watches a game for changes until it is on the screen, so read again if another
            # tab wrote during the read.
            if heard == self._changes_heard:
                break
        saves = [s for s in stored if s.id == wanted or not s.replacements]
        for save in sorted(saves, key=precedence, reverse=True):
            if play := await self.open(save):
                return play
        return None

    async def open(self, save: Save) -> Play | None:
        """None if the save turns out to be damaged, in which case it is set aside."""
        store = self._players.store
        try:
            play = save.restore(self._platform)
        except UNREADABLE:
            self._put_aside(store, save.slot, save.id, await store.read(save.folder))
            return None
        self._whole.add(play.id)
        self._written[play] = _Written(save, len(play.moves))
        return play

    async def games(self, slot: str | None = None) -> list[Save]:
        """The games in progress and the replaced ones. The saves of any others are dropped.

        This is where a finished game retires its save, whichever way the two came together.
        """
        store = self._players.store
        saves = self._parse(store, await store.read(f"{keys.SAVES}{slot}/" if slot else keys.SAVES))
        endings = {save.id: _endings(save.setup.mode, save.id) for save in saves}
        folders = {save.id: keys.replacement_folder(save.setup.mode, save.id) for save in saves}
        facts = await store.read(*chain(*endings.values()), *folders.values())
        for save in saves:
            save.replacements = in_force(under(facts, folders[save.id]), reach_of(save.moves))
        ended = [s for s in saves if any(key.startswith(endings[s.id]) for key in facts)]
        unfinished = [save for save in saves if save not in ended]
        surplus = _surplus(unfinished)
        if dropped := [*ended, *surplus]:
            self._whole.difference_update(save.id for save in dropped)
            store.write({}, [save.folder for save in dropped])
        return [save for save in unfinished if save not in surplus]

    async def to_go_back_to(self, shown: Play) -> list[Save]:
        """The other games that the player has put something into, the latest first."""
        others = (save for save in await self.games() if save.begun and save.id != shown.id)
        return sorted(others, key=lambda save: (save.saved_at, save.id), reverse=True)

    def _of(self, play: Play) -> _Written:
        if play not in self._written:
            self._written[play] = _Written()
        return self._written[play]

    def _note_change(self, _: str) -> None:
        self._changes_heard += 1

    async def _tidy(self, slot: str) -> None:
        with suppress(StorageError):
            await self.games(slot)

    def _parse(self, store: Store, facts: Facts) -> list[Save]:
        saves = []
        for (slot, game_id), parts in group_parts(facts).items():
            folder = keys.save_folder(slot, game_id)
            if HEADER not in parts:
                # A tab wrote these parts just after another tab had dropped the game.
                self._whole.discard(game_id)
                store.write({}, [folder])
                continue
            try:
                saves.append(Save(slot, game_id, parts))
            except UNREADABLE:
                self._put_aside(store, slot, game_id, under(facts, folder))
        return saves

    def _put_aside(self, store: Store, slot: str, game_id: str, facts: Facts) -> None:
        self._whole.discard(game_id)
        aside = f"{keys.ASIDE}{self._platform.wall()}/"
        dropped = [keys.save_folder(slot, game_id), keys.picture_key(slot)]
        store.write({aside + key: value for key, value in facts.items()}, dropped)
        self.set_aside.emit()


def _endings(mode: str, game_id: str) -> tuple[str, str]:
    """The prefixes of the facts that say that a game is over."""
    return keys.record_key(mode, game_id), keys.erasure_key(game_id)


def _surplus(saves: Iterable[Save]) -> list[Save]:
    """The replaced games that are not worth keeping, or that newer ones have pushed out."""
    replaced = [(weightiest(s.replacements.values()), s) for s in saves if s.replacements]
    replaced.sort(key=lambda pair: (pair[0].at, pair[1].id), reverse=True)
    kept: dict[tuple[str, bool], int] = {}
    surplus = []
    for replacement, save in replaced:
        long = replacement.well_under_way
        room = LONG_REPLACED_GAMES_KEPT if long else SHORT_REPLACED_GAMES_KEPT
        count = kept.get((save.slot, long), 0)
        if count < room and (long or len(save.moves) > 1):
            kept[save.slot, long] = count + 1
        else:
            surplus.append(save)
    return surplus

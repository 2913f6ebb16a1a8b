"""What other players have on this device, and making it the current player's own."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ui.game.saves.save_format import MOVE
from ui.records.merging.handover import Handover
from ui.records.record import FILE_PREFIX, imported_id
from ui.storage import keys
from ui.storage.players import GUEST, Player, Players
from ui.storage.store import Store


class Unseen(NamedTuple):
    games: int = 0
    in_progress: int = 0
    attempts: int = 0
    # An account's games, which cannot be adopted, and show when it is signed in.
    locked: int = 0

    @property
    def can_be_adopted(self) -> bool:
        return any(self._replace(locked=0))


class Adoption:
    """The guest's facts can be adopted, and so can those of an account that `is_gone`.

    On a site without accounts there is nobody to ask, and anyone's can. Raises StorageError.
    """

    def __init__(
        self,
        players: Players,
        handover: Handover,
        is_gone: Callable[[str], Awaitable[bool]] | None,
    ) -> None:
        self._players = players
        self._handover = handover
        self._is_gone = is_gone
        self.progressed = handover.progressed

    async def unseen(self) -> Unseen:
        free, locked = await self._others()
        return Unseen(
            games=len({game for held in free.values() for game in held.games}),
            in_progress=len({game for held in free.values() for game in held.in_progress}),
            attempts=len({attempt for held in free.values() for attempt in held.attempts}),
            locked=len(locked),
        )

    async def adopt(self) -> None:
        taker = self._players.current
        givers, _ = await self._others()
        held = await _games_in(taker.store, keys.RECORDS)
        replaced = {game for giver in givers for game in await _replaced_files(giver.store)}

        def is_wanted(key: str) -> bool:
            """Adopting adds games and takes none away. A file has one id, whoever imports it."""
            game = keys.game_of(key)
            if key.startswith(keys.ERASURES) and game.startswith(FILE_PREFIX):
                return game in replaced
            return game not in held or not key.startswith((keys.DELETIONS, keys.ERASURES))

        for giver in givers:
            await self._handover.move(giver, taker, is_wanted)

    async def _others(self) -> tuple[dict[Player, "_Holdings"], set[str]]:
        """What each player that can be adopted would add, and the rest's finished games."""
        await self._handover.settled()
        store, free, locked = self._players.store, {}, set[str]()
        for other in await self._players.others():
            if any(held := await _holdings(other.store)) and any(new := await _less(held, store)):
                if other.id == GUEST or not self._is_gone or await self._is_gone(other.id):
                    free[other] = new
                else:
                    locked |= new.games
        return free, locked


class _Holdings(NamedTuple):
    games: set[str]
    in_progress: set[str]
    attempts: set[str]


async def _holdings(store: Store) -> _Holdings:
    ended = await _games_in(store, keys.RECORDS)
    games = ended - keys.deleted_ids(await store.keys(keys.DELETIONS))
    return _Holdings(
        games, await games_in_progress(store) - ended, {*await store.keys(keys.ATTEMPTS)}
    )


async def _less(held: _Holdings, store: Store) -> _Holdings:
    known = await _games_in(store, keys.RECORDS, keys.ERASURES)
    saved = await _games_in(store, keys.SAVES)
    attempts = held.attempts.difference(await store.keys(keys.ATTEMPTS))
    return _Holdings(held.games - known, held.in_progress - known - saved, attempts)


async def games_in_progress(store: Store) -> set[str]:
    """The games that have got past their opening, and have not been replaced."""
    second_move = f"/{MOVE}{1:07}/"
    if not (begun := {keys.game_of(k) for k in await store.keys(keys.SAVES) if second_move in k}):
        return begun
    return begun.difference(map(keys.game_of, keys.not_undone(await store.keys(keys.REPLACEMENTS))))


async def _replaced_files(store: Store) -> set[str]:
    """The erased ids of the files that are here under a later one, as after a name's correction."""
    erased, replaced = await _games_in(store, keys.ERASURES), set[str]()
    here = await _games_in(store, keys.RECORDS) - keys.deleted_ids(await store.keys(keys.DELETIONS))
    while earlier := {game for game in erased - replaced if imported_id(game) in here}:
        replaced |= earlier
        here = earlier
    return replaced


async def _games_in(store: Store, *kinds: str) -> set[str]:
    return {keys.game_of(key) for kind in kinds for key in await store.keys(kind)}

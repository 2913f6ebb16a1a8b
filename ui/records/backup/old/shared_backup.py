"""Backups before version 3 hold the facts of everyone on their device."""

from ui.kit.device import TimeSource
from ui.records.backup.backup_format import BackupError
from ui.records.merging.checks import is_sound
from ui.records.merging.old.facts import OldFacts, is_echo
from ui.storage import keys
from ui.storage.database import Facts
from ui.storage.players import GUEST, Player, Players

_MOST_PLAYERS = 1000


class SharedBackup:
    """It is shown every bundle once with `note`, and can then say where each goes."""

    def __init__(self, players: Players, time: TimeSource) -> None:
        self._players = players
        self._importer = players.current
        self._time = time
        self._facts = OldFacts(time)
        self._owners: set[str | None] = set()
        self._with_games: set[str | None] = set()

    def note(self, bundle: Facts, version: object) -> None:
        """Raises BackupError."""
        self._facts.note(bundle)
        self._owners.add(owner := self._facts.owner_of(bundle))
        if owner and min(bundle).startswith((keys.RECORDS, keys.ATTEMPTS)):
            self._with_games.add(owner)
        if len(self._owners) > _MOST_PLAYERS:
            raise BackupError("too_large")
        # Version 1 has no checksum, but it never wrote a fact that it could not read.
        if version == 1:
            converted = OldFacts(self._time).converted(bundle, owner, GUEST)
            if not all(is_sound(each, self._time, in_depth=True) for each in converted):
                raise BackupError("damaged")

    def shared_out(self, bundle: Facts) -> tuple[Player, list[Facts]]:
        """One player's backup is the importer's. In any other, each player keeps their own."""
        owner = self._facts.owner_of(bundle)
        is_importers = owner is None or (self._with_games or {GUEST}) == {owner}
        taker = self._importer if is_importers else self._players.of(str(owner))
        return taker, [] if is_echo(min(bundle)) else self._facts.converted(bundle, owner, taker.id)

"""The facts of earlier releases in today's form, for the migration, backups and sync alike.

Those releases did not store whether a game was a second try, but compared the times of the tries at
its board. That is done here, once, from the tries that came with the game.
"""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Any

from ui.game.kinds import IMPORTED
from ui.game.saves.save_format import Save, group_parts
from ui.kit.device import TimeSource
from ui.kit.outside_json import check_json, parse_json
from ui.records import attempt, record
from ui.records.merging.merge import renamed
from ui.records.merging.old.owners import HANDOVERS, Owners
from ui.records.record import Record
from ui.records.unsent_results import as_unsent, entry_for
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, compact_json
from ui.storage.players import GUEST

# Version 1 marked a daily board on which help was taken.
HELPED = "helped/"
_HELPED_TRY = "helped"
# The fields that a record's id was a hash of, in their order.
_NAMED_BY = (
    *("id", "mode", "source", "player", "ended", "outcome", "time_ms", "width", "height", "mines"),
    *("board_hash", "bbbv", "bbbv_solved", "openings", "islands", "left", "right", "double"),
    *("wasted", "used_flags", "device", "seed", "day", "ended_on", "ranked_id", "assisted"),
    *("continued", "pieced_together", "name", "no_guess", "version"),
)
# A game's id starts with the time at which it was set up.
_TIME_DIGITS = 11


def is_echo(key: str) -> bool:
    """One of today's tries, which an old release fetched and took for the guest's."""
    return key.startswith(keys.TRIES) and key.count("/") == 2


class OldFacts:
    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self.owners = Owners()
        # By owner and board, when each game on it was begun.
        self._tries: dict[tuple[str | None, str], dict[str, int]] = {}
        self._helped: set[str] = set()

    def note(self, facts: Facts) -> None:
        """Learn of facts that bear on others. Handovers must come first."""
        for key, text in facts.items():
            self.owners.note(key, text)
            if key.startswith(HELPED):
                self._helped.add(key.removeprefix(HELPED))
            elif key.startswith(keys.TRIES):
                self.note_tries(self.owners.of(key, text), [key])

    def note_tries(self, owner: str | None, try_keys: Iterable[str]) -> None:
        """Today's tries have no time, and bear on no game that an earlier release ended."""
        for key in try_keys:
            with suppress(ValueError):
                if keys.game_of(key) == _HELPED_TRY:
                    self._helped.add(key.split("/")[1])
                _, board, game_id, text = key.split("/")
                at, begun = int(text), self._tries.setdefault((owner, board), {})
                begun[game_id] = min(at, begun.get(game_id, at))

    def owner_of(self, bundle: Facts) -> str | None:
        """None for what was everyone's, which goes to whoever is using the device."""
        if (key := min(bundle, default="")).startswith(keys.SAVES):
            owed = self._owed_result(bundle)
            return owed["game"]["player"] if owed else self.owners.of_save(key)
        return self.owners.of(key, bundle.get(key, ""))

    def converted(self, bundle: Facts, owner: str | None, taker: str) -> list[Facts]:
        """What one of `owner`'s bundles becomes in `taker`'s store.

        One that is in today's form, or that makes no sense, is left as it is.
        """
        try:
            key = min(bundle)
            if key.startswith(keys.RECORDS):
                return self._game(key, bundle, owner, taker)
            if key.startswith(keys.SAVES):
                return (
                    [bundle, as_unsent(owed)] if (owed := self._owed_result(bundle)) else [bundle]
                )
            return [fact for key in bundle for fact in self._loose(key, bundle[key], owner)]
        except UNREADABLE:
            return [bundle]

    def would_be_second_try(self, game: Record, owner: str | None) -> bool:
        return bool(self._settled(game._replace(seen=None), owner).seen)

    def _loose(self, key: str, text: str, owner: str | None) -> list[Facts]:
        if key.startswith(HANDOVERS):
            return []
        if key.startswith(HELPED):
            return [{keys.try_key(key.removeprefix(HELPED), _HELPED_TRY): ""}]
        if key.endswith(keys.UNDONE):
            return [{key: text}]
        if key.startswith((keys.TRIES, keys.DELETIONS)):
            return [{key: ""}]
        if key.startswith((keys.REPLACEMENTS, keys.ATTEMPTS)):
            fields = parse_json(text)
            fields.pop("player")
            board = fields.pop("daily_board", None)
            if board and self._earlier(owner, board, keys.game_of(key), fields["at"]):
                fields["ends_streak"] = False
            if fields.get("version") == 1:
                fields["version"] = attempt.VERSION
            return [{key: compact_json(fields)}]
        return [{key: text}]

    def _game(self, key: str, bundle: Facts, owner: str | None, taker: str) -> list[Facts]:
        stored = Record._field_defaults | {"version": 3} | parse_json(bundle[key])
        if (version := stored["version"]) not in (1, 2, 3):
            return [bundle]
        rough = stored["source"] == IMPORTED.source and version < 3
        today = {"version": record.PLAIN_VERSION, "rough": rough or None, "seen": None}
        old = Record.from_json(compact_json(stored | today))
        if old.key != key:
            return [bundle]
        game = self._settled(old._replace(id=_synced_id(stored, taker)), owner)
        helped = game.day and game.board_hash in self._helped
        if game.day and version == 1:
            # Version 1 called every second try assisted, and left its mark if help was taken.
            game = game._replace(
                seen=game.seen or (game.assisted and not helped) or None,
                assisted=bool(game.assisted and helped),
                ended_on=self._time.day_of(game.ended).isoformat(),
            )
        elif helped and not game.assisted:
            game = game._replace(seen=True)
        bundles = [renamed(bundle, old, game)]
        is_marked = game.game_id in self._tries.get((owner, game.board_hash), ())
        if (game.day or rough) and not is_marked:
            # Version 1 left no mark of a try.
            implied = f"{keys.try_key(game.board_hash, game.game_id)}/{game.ended}"
            self.note_tries(owner, [implied])
            bundles.append({implied: ""})
        return bundles

    def _settled(self, game: Record, owner: str | None) -> Record:
        since = 0
        if game.kind.own_level:
            # Only a wrong clock can date a try at a random board from before the board was dealt.
            with suppress(ValueError):
                since = int(game.id[:_TIME_DIGITS], 16)
        earlier = self._earlier(owner, game.board_hash, game.game_id, game.ended, since)
        return game.after_tries(earlier)

    def _earlier(
        self, owner: str | None, board: str, game_id: str, ended: int, since: int = 0
    ) -> list[str]:
        begun = self._tries.get((owner, board), {})
        return [other for other, at in begun.items() if since <= at < ended and other != game_id]

    def _owed_result(self, bundle: Facts) -> Any:
        """Version 1 kept a finished ranked game's save until the outbox had its result."""
        with suppress(*UNREADABLE):
            for text in bundle.values():
                check_json(text)
            [((slot, game_id), parts)] = group_parts(bundle).items()
            save = Save(slot, game_id, parts)
            if save.ticket and (play := save.restore(self._time)).over:
                return entry_for(play, save.saved_at)
        return None


def _synced_id(stored: dict[str, Any], player: str) -> str:
    """The id that earlier releases synced a record under, so that the server keeps it once."""
    game_id = stored["id"].partition(".")[0]
    fields = stored | {"id": game_id, "player": "" if player == GUEST else player}
    text = compact_json({name: fields[name] for name in _NAMED_BY if fields[name] is not None})
    return f"{game_id}.{sha256(text.encode()).hexdigest()[:10]}"

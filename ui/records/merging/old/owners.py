"""Whose a fact was. Earlier releases kept everyone's together, and each fact named its player."""

from contextlib import suppress

from ui.kit.outside_json import parse_json
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts
from ui.storage.players import GUEST

# Some games, and sittings of training, passed from one player to another.
HANDOVERS = "owner/"


class Owners:
    def __init__(self) -> None:
        # By game, the giver and the taker in each of its handovers.
        self._handovers: dict[str, list[tuple[str, str]]] = {}
        # By game, its replacements and deletions. They say whose its save and their undoings are.
        self._marks: dict[str, Facts] = {}

    def note(self, key: str, text: str) -> None:
        """Handovers must come in the order of their keys."""
        if key.startswith((keys.REPLACEMENTS, keys.DELETIONS)):
            self._marks.setdefault(keys.game_of(key), {})[key] = text
        elif key.startswith(HANDOVERS):
            with suppress(*UNREADABLE):
                handover = parse_json(text)
                players = str(handover["from"]) or GUEST, str(handover["to"]) or GUEST
                for game_id in handover["games"]:
                    self._handovers.setdefault(game_id, []).append(players)

    def of(self, key: str, text: str) -> str | None:
        """None for a fact that was everyone's, such as a game in progress."""
        game_id = keys.game_of(key)
        if key.endswith(keys.UNDONE):
            key = key.removesuffix(keys.UNDONE)
            if (undone := self._marks.get(game_id, {}).get(key)) is None:
                return None
            text = undone
        try:
            owner = _first_owner(key, text)
        except UNREADABLE:
            return None
        for giver, taker in self._handovers.get(game_id, ()):
            if owner == giver:
                owner = taker
        return owner

    def loans(self) -> dict[str, set[str]]:
        """By account, the games that it last passed to the guest."""
        games: dict[str, set[str]] = {}
        for game_id, [*_, (giver, taker)] in self._handovers.items():
            if taker == GUEST:
                games.setdefault(giver, set()).add(str(game_id))
        return games

    def of_save(self, key: str) -> str | None:
        """A save stays with whoever replaced its game, or it would be in progress again."""
        marks = self._marks.get(keys.game_of(key), {})
        replaced = (each for each in keys.not_undone(marks) if each.startswith(keys.REPLACEMENTS))
        return self.of(first, marks[first]) if (first := min(replaced, default=None)) else None


def _first_owner(key: str, text: str) -> str | None:
    if key.startswith((keys.TRIES, keys.DELETIONS)):
        player = text
    elif key.startswith((keys.RECORDS, keys.REPLACEMENTS, keys.ATTEMPTS)):
        player = parse_json(text)["player"]
    elif key.startswith(keys.UNSENT):
        player = parse_json(text)["game"]["player"]
    else:
        return None
    return (player[:64] or GUEST) if isinstance(player, str) else None

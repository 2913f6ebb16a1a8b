"""Whose a game is. A change of owner is a fact of its own, and the game's record stays as it is."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256

from ui.game import keys
from ui.kit.storage import UNREADABLE, Facts, compact_json, under

GAMES_IN_A_HANDOVER = 500


def games_in(handover: str) -> list[str]:
    """The ids that a handover names. There are none if it cannot be read."""
    try:
        return [*map(str, json.loads(handover)["games"])]
    except UNREADABLE:
        return []


class Owners:
    def __init__(self, facts: Mapping[str, str]) -> None:
        # A handover's turn is later than that of every one that was known when it was made.
        self._turn = 0
        # By game, the giver and the taker in each of its handovers.
        self._handovers: dict[str, tuple[tuple[str, str], ...]] = {}
        self.take_in(facts)

    def take_in(self, facts: Mapping[str, str]) -> None:
        """Add handovers whose keys come after those of all the earlier ones."""
        by_game = self._handovers
        for key, text in sorted(under(facts, keys.HANDOVERS).items()):
            try:
                self._turn = int(key.split("/")[1])
                handover = json.loads(text)
                players = ((str(handover["from"]), str(handover["to"])),)
                for game_id in handover["games"]:
                    by_game[game_id] = by_game.get(game_id, ()) + players
            except UNREADABLE:
                continue

    def of(self, game_id: str, first_owner: str) -> str:
        owner = first_owner
        for giver, taker in self._handovers.get(game_id, ()):
            if owner == giver:
                owner = taker
        return owner

    def has_moved(self, game_id: str) -> bool:
        return game_id in self._handovers

    def after(self, handovers: Facts) -> "Owners":
        """A copy that also applies these new handovers, which `handover` has just made."""
        if not handovers:
            return self
        later = Owners({})
        later._handovers = dict(self._handovers)
        later.take_in(handovers)
        return later

    def handover(self, giver: str, taker: str, game_ids: Sequence[str]) -> Facts:
        """The facts that make these games of one player another's."""
        facts: Facts = {}
        if giver == taker:
            return facts
        for start in range(0, len(game_ids), GAMES_IN_A_HANDOVER):
            games = game_ids[start : start + GAMES_IN_A_HANDOVER]
            text = compact_json({"from": giver, "to": taker, "games": games})
            digest = sha256(text.encode()).hexdigest()[:10]
            facts[f"{keys.HANDOVERS}{self._turn + 1:06}/{digest}"] = text
        return facts

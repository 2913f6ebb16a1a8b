"""The fact that a player deleted a game. Its record stays stored, so a deletion can be undone."""

from collections.abc import Mapping

from ui.game import keys
from ui.kit.steps import Steps, in_parts
from ui.records.owners import Owners


def standing_deletions(
    facts: Mapping[str, str], owners: Owners
) -> Steps[dict[str, tuple[str, str]]]:
    """By key, the game and the player of each deletion that has not been undone."""
    found = {}
    for part in in_parts(facts):
        for key in part:
            is_deletion = key.startswith(keys.DELETIONS) and key.count("/") == 2
            if is_deletion and key + keys.UNDONE not in facts:
                game_id = key.split("/")[1]
                found[key] = game_id, owners.of(game_id, facts[key])
        yield
    return found


def deleted_by(facts: Mapping[str, str], owners: Owners, player: str) -> Steps[set[str]]:
    """The ids of the games that this player has deleted."""
    standing = yield from standing_deletions(facts, owners)
    return {game for game, owner in standing.values() if owner == player}

"""The fact that a player deleted a game. Its record stays stored, so a deletion can be undone."""

from collections.abc import Mapping

from ui.game import keys
from ui.kit.storage import under
from ui.records.owners import Owners


def deletion_folder(game_id: str) -> str:
    return f"{keys.DELETIONS}{game_id}/"


def standing_deletions(facts: Mapping[str, str], owners: Owners) -> dict[str, tuple[str, str]]:
    """By key, the game and the player of each deletion that has not been undone."""
    found = {}
    for key, deleted_by in under(facts, keys.DELETIONS).items():
        if key.count("/") == 2 and key + keys.UNDONE not in facts:
            game_id = key.split("/")[1]
            found[key] = game_id, owners.of(game_id, deleted_by)
    return found


def deleted_by(facts: Mapping[str, str], owners: Owners, player: str) -> set[str]:
    """The ids of the games that this player has deleted."""
    return {game for game, owner in standing_deletions(facts, owners).values() if owner == player}

"""The audit log: what was done, to whom, to which time, and why."""

from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection, insert

from server.ranked.scoring import Level
from server.storage.tables import Row, audit_log

Decision = Literal["approve", "reject", "remove", "restore"]
Action = Literal["grant", "revoke", "recover", "ban", "unban", "rename"] | Decision


class AuditEntry(BaseModel):
    id: int
    at: int
    moderator_id: str | None
    moderator_name: str | None
    action: Action
    player_id: str
    player_name: str
    game_id: str | None
    level: Level | None
    no_guess: bool | None
    time_ms: int | None
    detail: str | None
    reason: str | None


def audit(
    connection: Connection,
    now: int,
    moderator: Row | None,
    action: Action,
    player: Row,
    *,
    reason: str | None = None,
    score: Row | None = None,
    new_name: str | None = None,
) -> None:
    """Add an entry to the log. `moderator` is None for an action from the command line."""
    entry = {"at": now, "action": action, "player_id": player.id, "player_name": player.name}
    entry |= {"reason": reason, "detail": new_name or reason}
    if moderator:
        entry |= {"moderator_id": moderator.id, "moderator_name": moderator.name}
    if score:
        entry |= {
            name: getattr(score, name) for name in ("game_id", "level", "no_guess", "time_ms")
        }
    connection.execute(insert(audit_log), entry)

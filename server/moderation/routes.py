"""Routes for moderators."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from server.http.calls import BearerCall, new_router, run
from server.http.error_replies import RankedError, documented
from server.http.paging import Paging
from server.moderation import actions
from server.moderation.actions import (
    PRINTABLE,
    Listing,
    PlayerQuery,
    PlayerSummary,
    Score,
    ScoreQuery,
)
from server.moderation.audit import AuditEntry, Decision

router = new_router("/api/admin", "Moderation", documented(RankedError))


class AuditReason(BaseModel):
    reason: str | None = Field(None, max_length=500, pattern=PRINTABLE)


class NewName(AuditReason):
    name: str


@router.get("/players")
async def find_players(
    call: BearerCall, query: Annotated[PlayerQuery, Query()]
) -> Listing[PlayerSummary]:
    return await run(actions.find_players, call, query)


@router.post("/players/{player_id}/ban")
async def ban(call: BearerCall, player_id: str, body: AuditReason | None = None) -> PlayerSummary:
    """Shut the player out of both APIs and take them off every board."""
    return await run(actions.set_banned, call, player_id, True, body.reason if body else None)


@router.post("/players/{player_id}/unban")
async def unban(call: BearerCall, player_id: str, body: AuditReason | None = None) -> PlayerSummary:
    return await run(actions.set_banned, call, player_id, False, body.reason if body else None)


@router.post("/players/{player_id}/rename")
async def rename(call: BearerCall, player_id: str, body: NewName) -> PlayerSummary:
    """The old name is withheld from everyone for 30 days."""
    return await run(actions.rename_player, call, player_id, body.name, body.reason)


@router.get("/scores")
async def find_scores(call: BearerCall, query: Annotated[ScoreQuery, Query()]) -> Listing[Score]:
    """Wins that have a ranked time, newest first."""
    return await run(actions.find_scores, call, query)


@router.post("/scores/{game_id}/{decision}")
async def decide(
    call: BearerCall, game_id: str, decision: Decision, body: AuditReason | None = None
) -> Score:
    """Approve or reject a held time, remove a listed one, or restore a removed one."""
    return await run(actions.decide, call, game_id, decision, body.reason if body else None)


@router.get("/audit")
async def audit_log(call: BearerCall, paging: Annotated[Paging, Query()]) -> Listing[AuditEntry]:
    """Every moderator's action, newest first."""
    return await run(actions.read_audit_log, call, paging)

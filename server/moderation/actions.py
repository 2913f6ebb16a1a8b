"""What moderators can see and do. Every change is written to the audit log in its transaction."""

from collections.abc import Sequence
from typing import Any, Generic

from pydantic import BaseModel, Field
from sqlalchemy import Select, select, update

from server.accounts.access import lock_player, require_moderator
from server.accounts.names import folded
from server.accounts.players import rename, update_player
from server.accounts.withheld_names import replace_name
from server.errors import ApiError
from server.http.paging import Paging
from server.http.services import Call
from server.moderation.audit import Action, AuditEntry, Decision, audit
from server.ranked.leaderboards import EntryT, ScoreStatus
from server.ranked.results import Verdict
from server.ranked.scoring import Level
from server.storage import standings
from server.storage.standings import Input
from server.storage.tables import Row, audit_log, games, players

PRINTABLE = r"^[^\x00-\x1f]*$"

_TRANSITIONS: dict[Decision, tuple[ScoreStatus, ScoreStatus]] = {
    "approve": ("held", "listed"),
    "reject": ("held", "removed"),
    "remove": ("listed", "removed"),
    "restore": ("removed", "listed"),
}
_SCORES = (
    select(
        games.c.id.label("game_id"),
        *games.c["player_id", "level", "no_guess", "input", "time_ms", "status", "finished_at"],
        games.c.verdict,
        *players.c["name", "banned"],
    )
    .join(players)
    .where(games.c.status.is_not(None))
)


class PlayerQuery(Paging):
    q: str = Field("", max_length=100, pattern=PRINTABLE, description="Part of a name, or an id")
    banned: bool | None = None


class ScoreQuery(Paging):
    status: ScoreStatus | None = None
    player_id: str | None = Field(None, max_length=100, pattern=PRINTABLE)


class PlayerSummary(BaseModel):
    id: str
    name: str
    moderator: bool
    banned: bool
    xp: int
    games_played: int
    games_won: int
    joined_at: int


class Score(BaseModel):
    game_id: str
    player_id: str
    name: str
    banned: bool = Field(description="While its player is banned, a listed time is on no board")
    level: Level
    no_guess: bool
    input: Input
    time_ms: int
    claimed_ms: int
    bbbv: int
    status: ScoreStatus
    finished_at: int


class Listing(BaseModel, Generic[EntryT]):
    entries: list[EntryT]
    more: bool


def find_players(call: Call, query: PlayerQuery) -> Listing[PlayerSummary]:
    name = folded(query.q)
    matches = players.c.folded_name.contains(name, autoescape=True) | (players.c.id == query.q)
    found = select(players).where(matches)
    if query.banned is not None:
        found = found.where(players.c.banned == query.banned)
    exact_first = found.order_by(players.c.folded_name != name, players.c.folded_name)
    rows, more = _list(call, exact_first, query)
    return Listing[PlayerSummary](entries=list(map(_summary, rows)), more=more)


def find_scores(call: Call, query: ScoreQuery) -> Listing[Score]:
    found = _SCORES.order_by(games.c.finished_at.desc(), games.c.id)
    if query.status is not None:
        found = found.where(games.c.status == query.status)
    if query.player_id is not None:
        found = found.where(games.c.player_id == query.player_id)
    rows, more = _list(call, found, query)
    return Listing[Score](entries=list(map(_score, rows)), more=more)


def read_audit_log(call: Call, paging: Paging) -> Listing[AuditEntry]:
    rows, more = _list(call, select(audit_log).order_by(audit_log.c.id.desc()), paging)
    return Listing[AuditEntry](entries=[AuditEntry(**row._asdict()) for row in rows], more=more)


def set_banned(call: Call, player_id: str, banned: bool, reason: str | None) -> PlayerSummary:
    with call.services.database.transaction() as connection:
        moderator = require_moderator(call, connection)
        player = lock_player(connection, player_id)
        if banned and player.moderator:
            raise ApiError("is_moderator")
        if player.banned != banned:
            update_player(connection, player_id, banned=banned)
            standings.rebuild(connection, player_id, call.now)
            action: Action = "ban" if banned else "unban"
            audit(connection, call.now, moderator, action, player, reason=reason)
        return _summary(lock_player(connection, player_id))


def rename_player(call: Call, player_id: str, name: str, reason: str | None) -> PlayerSummary:
    with call.services.database.transaction() as connection:
        moderator = require_moderator(call, connection)
        player = lock_player(connection, player_id)
        rename(connection, player_id, name)
        renamed = lock_player(connection, player_id)
        if renamed.name != player.name:
            replace_name(connection, player.name, renamed.name, call.now)
            audit(
                connection,
                call.now,
                moderator,
                "rename",
                player,
                reason=reason,
                new_name=renamed.name,
            )
        return _summary(renamed)


def decide(call: Call, game_id: str, decision: Decision, reason: str | None) -> Score:
    old, new = _TRANSITIONS[decision]
    this_score = _SCORES.where(games.c.id == game_id)
    with call.services.database.transaction() as connection:
        moderator = require_moderator(call, connection)
        game = connection.execute(this_score).first()
        if game is None:
            raise ApiError("not_found", "There is no such score.")
        player = lock_player(connection, game.player_id)
        change = update(games).where(games.c.id == game_id, games.c.status == old)
        if connection.execute(change.values(status=new)).rowcount:
            standings.rebuild(connection, player.id, call.now)
            audit(connection, call.now, moderator, decision, player, reason=reason, score=game)
        game = connection.execute(this_score).one()
        if game.status != new:
            raise ApiError("wrong_status", f"This score is {game.status}, not {old}.")
        return _score(game)


def _list(
    call: Call, query: Select[*tuple[Any, ...]], paging: Paging
) -> tuple[Sequence[Row], bool]:
    with call.services.database.read() as connection:
        require_moderator(call, connection)
        rows = connection.execute(query.offset(paging.offset).limit(paging.limit + 1)).all()
    return rows[: paging.limit], len(rows) > paging.limit


def _summary(player: Row) -> PlayerSummary:
    return PlayerSummary(**player._asdict())


def _score(game: Row) -> Score:
    verdict = Verdict.model_validate_json(game.verdict)
    return Score(**game._asdict(), claimed_ms=verdict.claimed_ms, bbbv=verdict.bbbv)

"""The end of a ranked game: one verdict, recorded once, together with all that it earns."""

import hashlib
from typing import Literal

from sqlalchemy import Connection, bindparam, select, update

from engine import Move
from server.accounts.access import authenticate, unless_banned
from server.accounts.progress import Progress, level_for, progress, xp_by_day
from server.clock import DAY_MS, day_of
from server.errors import ApiError
from server.http.credentials import TICKET_PREFIX
from server.http.services import Call
from server.ranked import scoring, verification
from server.ranked.deals import find_game
from server.ranked.scoring import Performance, Reason
from server.rules_versions import require_known_rules
from server.storage import daily_limit, standings
from server.storage.database import upsert
from server.storage.standings import XP_LEADERBOARD, Input, Standing
from server.storage.tables import Row, games, play_days, players

# Locks the player as well as the game, so that one player's results are credited in turn.
_LOCK = (
    select(players, games.c.log_hash, games.c.verdict)
    .join(games)
    .where(games.c.id == bindparam("game"))
    .with_for_update(key_share=True)
)
_FINISH = update(games).where(games.c.id == bindparam("game"))
_CREDIT = update(players).where(players.c.id == bindparam("player"))


# Verdicts are stored as JSON, so a new field needs a default.
class Verdict(Progress):
    game_id: str
    outcome: Literal["won", "lost"]
    timed: bool
    reason: Reason | None
    time_ms: int | None
    claimed_ms: int
    bbbv: int
    rank: int | None
    personal_best: bool
    first_rank: bool = False
    best_ms: int | None
    xp: int
    xp_capped: bool
    total_xp: int
    level_up: bool


def submit(call: Call, game_id: str, moves: list[Move], input_kind: Input) -> Verdict:
    database, settings = call.services.database, call.services.settings
    with database.read() as connection:
        game = _callers_game(call, connection, game_id)
    if game.opened_at is None:
        raise ApiError("not_opened")
    if game.verdict is None:
        # This comes first, as any refusal of the log would be final and might be wrong.
        require_known_rules(game.rules_version)
    verification.check_form(moves, game.level, settings.max_moves)
    packed_moves = verification.pack(moves)
    log_hash = hashlib.sha256(packed_moves).digest()
    if game.verdict is not None:
        return _stored_verdict(game, log_hash)

    window_ms = _window_ms(call, game)
    if window_ms > settings.scoring.result_days * DAY_MS:
        raise ApiError("expired")
    # The slow part runs before any lock is taken.
    performance, board, length, no_flags = verification.verify(
        moves, game.level, game.no_guess, game.seed, (game.x, game.y), game.rules_version
    )
    if scoring.too_fast(settings.scoring, performance, window_ms):
        raise ApiError("too_fast")

    with database.transaction() as connection:
        current = connection.execute(_LOCK, {"game": game_id}).first()
        if current is None:
            raise ApiError("not_found", "There is no such game.")
        if current.verdict is not None:
            # Another request for the same game got in first.
            return _stored_verdict(current, log_hash)
        verdict = _judge(
            call, connection, game, unless_banned(current), performance, input_kind, no_flags
        )
        result = {
            "game": game_id,
            "finished_at": call.now,
            "input": input_kind,
            "log_hash": log_hash,
            "verdict": verdict.model_dump_json(),
        }
        if verdict.time_ms is not None:
            kept_moves = verification.first_moves(packed_moves, length)
            # A refusal here is not final. Sent again later, the win is late and so keeps no log.
            daily_limit.spend(connection, settings, game.player_id, len(kept_moves), call.now)
            result |= {
                "status": "listed" if verdict.timed else "held",
                "time_ms": verdict.time_ms,
                "mine_mask": board.mine_mask,
                "moves": kept_moves,
                "no_flags": no_flags,
            }
        connection.execute(_FINISH, result)
        _credit(call, connection, game, current, verdict)
    return verdict


def _credit(call: Call, connection: Connection, game: Row, player: Row, verdict: Verdict) -> None:
    totals = {
        "player": player.id,
        "xp": verdict.total_xp,
        "xp_at": call.now if verdict.xp else player.xp_at,
        "games_played": player.games_played + 1,
        "games_won": player.games_won + (verdict.outcome == "won"),
    }
    connection.execute(_CREDIT, totals)
    day = {"player_id": player.id, "day": day_of(game.opened_at, player.tz), "xp": verdict.xp}
    upsert(connection, play_days, [day], add=True)


def _callers_game(call: Call, connection: Connection, game_id: str) -> Row:
    if not call.bearer.startswith(TICKET_PREFIX):
        return find_game(connection, game_id, authenticate(call, connection).id)
    if not call.services.signer.is_ticket_for(call.bearer, game_id):
        raise ApiError("unauthorized", "That is not this game's ticket.")
    return find_game(connection, game_id)


def _stored_verdict(game: Row, log_hash: bytes) -> Verdict:
    if game.log_hash != log_hash:
        raise ApiError("already_submitted")
    return Verdict.model_validate_json(game.verdict)


def _window_ms(call: Call, game: Row) -> int:
    opened_at: int = game.opened_at
    return max(0, call.now - opened_at)


def _judge(
    call: Call,
    connection: Connection,
    game: Row,
    player: Row,
    performance: Performance,
    input_kind: Input,
    no_flags: bool,
) -> Verdict:
    """Work out what the game earns, and move its player up the boards to learn their rank."""
    rules, window_ms = call.services.settings.scoring, _window_ms(call, game)
    days = xp_by_day(connection, game.player_id)
    earned_that_day = days.setdefault(day_of(game.opened_at, player.tz), 0)
    worth = scoring.xp_worth(rules, performance, window_ms)
    xp = scoring.within_daily_cap(rules, worth, earned_that_day)
    total_xp = player.xp + xp

    time_ms, reason = scoring.timing(rules, performance, window_ms)
    leaderboards = standings.leaderboards_for(
        game.level, game.no_guess, input_kind, no_flags, call.now
    )
    before = standings.of_player(connection, game.player_id)
    gains = {XP_LEADERBOARD: Standing(-total_xp, call.now)} if xp else {}
    timed = False
    if time_ms is not None and reason is None:
        timed = True
        gains |= standings.improved(before, leaderboards, Standing(time_ms, call.now, game.id))
    after = before | gains
    standings.change(connection, game.player_id, before, after)
    best = after.get(leaderboards[0])

    reached = progress(call, total_xp, days, player.tz)
    return Verdict(
        game_id=game.id,
        outcome="won" if performance.won else "lost",
        timed=timed,
        reason=reason,
        time_ms=time_ms,
        claimed_ms=performance.claimed_ms,
        bbbv=performance.bbbv,
        rank=standings.rank(connection, leaderboards[0], game.player_id, best)
        if best and timed
        else None,
        personal_best=leaderboards[0] in gains,
        first_rank=leaderboards[0] in gains and leaderboards[0] not in before,
        best_ms=best.score if best else None,
        xp=xp,
        xp_capped=xp < worth,
        total_xp=total_xp,
        level_up=reached["level"] > level_for(rules, player.xp),
        **reached,
    )

"""Routes for ranked games and their leaderboards."""

from operator import itemgetter
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, StrictBool, StrictInt

from engine import Move
from server import deals, leaderboards, results
from server.deals import Deal, Opening
from server.leaderboards import (
    Leaderboard,
    LoggedMove,
    Paging,
    Replay,
    TimeEntry,
    TimeQuery,
    XpEntry,
)
from server.results import Verdict
from server.routes.calls import BEARER_OPTIONAL, AnyCall, Id, SignedCall, run
from server.routes.failures import RankedError, documented
from server.scoring import Level
from server.standings import Input

router = APIRouter(prefix="/api", tags=["Ranked"], responses=documented(RankedError))


class DealRequest(BaseModel):
    level: Level
    no_guess: StrictBool = False


class FirstCell(BaseModel):
    x: StrictInt
    y: StrictInt


class Result(BaseModel):
    moves: list[LoggedMove]
    input: Input = "mouse"


@router.post("/ranked", status_code=201)
async def deal(call: SignedCall, body: DealRequest) -> Deal:
    """Deal a board. The reply commits to its secret seed."""
    return await run(deals.deal, call, body.level, body.no_guess)


@router.post("/ranked/{game_id}/open")
async def open_game(call: SignedCall, game_id: Id, body: FirstCell) -> Opening:
    """Name the first cell and get the seed. The server's clock starts."""
    return await run(deals.open_game, call, game_id, body.x, body.y)


@router.post("/ranked/{game_id}/result")
async def submit_result(call: SignedCall, game_id: Id, body: Result) -> Verdict:
    """Send the move log, with the key or the game's ticket as the bearer. Safe to repeat."""
    moves = list(map(Move._make, map(itemgetter(*Move._fields), body.moves)))
    return await run(results.submit, call, game_id, moves, body.input)


@router.get("/leaderboards/time", openapi_extra=BEARER_OPTIONAL)
async def time_leaderboard(
    call: AnyCall, query: Annotated[TimeQuery, Query()]
) -> Leaderboard[TimeEntry]:
    """Each player's best time. With a bearer, `me` is the caller's own row."""
    return await run(leaderboards.time_leaderboard, call, query)


@router.get("/leaderboards/xp", openapi_extra=BEARER_OPTIONAL)
async def xp_leaderboard(call: AnyCall, paging: Annotated[Paging, Query()]) -> Leaderboard[XpEntry]:
    """Players by XP. With a bearer, `me` is the caller's own row."""
    return await run(leaderboards.xp_leaderboard, call, paging)


@router.get("/replays/{game_id}", openapi_extra=BEARER_OPTIONAL)
async def replay(call: AnyCall, game_id: Id) -> Replay:
    """The game behind a listed time. Moderators also get held, removed and banned ones."""
    return await run(leaderboards.replay, call, game_id)

"""The three routes of a ranked game, which carry most of a server's traffic."""

from operator import itemgetter

from pydantic import BaseModel, StrictBool, StrictInt, model_validator
from pydantic_core import from_json

from engine import Move
from server.http.calls import SignedCall, new_router, run
from server.http.failures import RankedError, documented
from server.ranked import deals, results
from server.ranked.deals import Deal, Opening
from server.ranked.leaderboards import LoggedMove
from server.ranked.results import Verdict
from server.ranked.scoring import Level
from server.storage.standings import Input

router = new_router("/api/ranked", "Ranked", documented(RankedError))


class _Body(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _read_as_json(cls, body: object) -> object:
        """These routes take JSON under any content type. FastAPI leaves the others as bytes."""
        return from_json(body) if isinstance(body, bytes) else body


class DealRequest(_Body):
    level: Level
    no_guess: StrictBool = False


class FirstCell(_Body):
    x: StrictInt
    y: StrictInt


class Result(_Body):
    moves: list[LoggedMove]
    input: Input = "mouse"


@router.post("", status_code=201)
async def deal(call: SignedCall, body: DealRequest) -> Deal:
    """Deal a board. The reply commits to its secret seed."""
    return await run(deals.deal, call, body.level, body.no_guess)


@router.post("/{game_id}/open")
async def open_game(call: SignedCall, game_id: str, body: FirstCell) -> Opening:
    """Name the first cell and get the seed. The server's clock starts."""
    return await run(deals.open_game, call, game_id, body.x, body.y)


@router.post("/{game_id}/result")
async def submit_result(call: SignedCall, game_id: str, body: Result) -> Verdict:
    """Send the move log, with the key or the game's ticket as the bearer. Safe to repeat."""
    moves = list(map(Move._make, map(itemgetter(*Move._fields), body.moves)))
    return await run(results.submit, call, game_id, moves, body.input)

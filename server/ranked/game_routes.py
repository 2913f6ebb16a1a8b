"""The three routes of a ranked game, which carry most of a server's traffic."""

from collections.abc import Callable, Coroutine
from operator import itemgetter
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, StrictBool, StrictInt, ValidationError

from engine import Move
from server.http.calls import SignedCall, new_router, require_bearer, run
from server.http.failures import RankedError, documented
from server.ranked import deals, results
from server.ranked.deals import Deal, Opening
from server.ranked.leaderboards import LoggedMove
from server.ranked.results import Verdict
from server.ranked.scoring import Level
from server.storage.standings import Input


class _LeanRoute(APIRoute):
    """For endpoints of a signed `call`, a JSON `body` and text from the path.

    FastAPI still describes them, but its general way of resolving parameters takes longer than
    dealing a game does.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        body_type: type[BaseModel] = get_type_hints(self.endpoint)["body"]

        async def handle(request: Request) -> Response:
            content = await request.body()
            call = await require_bearer(request)
            try:
                body = body_type.model_validate_json(content)
            except ValidationError as error:
                first = error.errors(include_input=False)[0]
                raise RequestValidationError([first | {"loc": ("body", *first["loc"])}]) from None
            reply = await self.endpoint(call=call, body=body, **request.path_params)
            return Response(
                reply.model_dump_json(), self.status_code or 200, media_type="application/json"
            )

        return handle


router = new_router("/api/ranked", "Ranked", documented(RankedError), route_class=_LeanRoute)


class DealRequest(BaseModel):
    level: Level
    no_guess: StrictBool = False


class FirstCell(BaseModel):
    x: StrictInt
    y: StrictInt


class Result(BaseModel):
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

"""Routes of the classic API: the protocol of jeroig/minesweeper-api."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Path, Query
from pydantic import BaseModel

from engine.spec import MAX_SIDE
from server.accounts import logins
from server.accounts.routes import Login
from server.classic import games
from server.classic.games import ClickReply, GameReply, MarkReply, PastGame
from server.errors import ApiError
from server.http.calls import AnyCall, BearerCall, new_router, run
from server.http.error_replies import ClassicError, FieldErrors, LoginError, documented
from server.http.route_limits import limited
from server.http.services import Call
from server.storage.tables import Row

_Handler = TypeVar("_Handler", bound=Callable[..., Any])

_MARKS = {"mark": "flag", "question": "question", "to_click": "clear"}
_LARGEST_INTEGER = 2**31 - 1

Side = Annotated[int, Path(ge=1, le=MAX_SIDE)]
GameId = Annotated[int, Path(ge=1, le=_LARGEST_INTEGER)]

user_router = new_router(
    "/api/user",
    "Classic",
    documented(ClassicError) | documented(LoginError, 400),
)
game_router = new_router(
    "/api/game",
    "Classic",
    documented(ClassicError) | documented(FieldErrors, 422),
)


class ClassicLogin(BaseModel):
    """An email and password, either as they are or inside `user`."""

    email: str | None = None
    password: str | None = None
    user: Login | None = None


class Session(BaseModel):
    token: str
    email: str


def _post_and_get(path: str, status_code: int = 200) -> Callable[[_Handler], _Handler]:
    """POST is the method to use. The original's front ends send GET."""

    def add(handler: _Handler) -> _Handler:
        game_router.post(path, status_code=status_code)(handler)
        name = f"{handler.__name__}_by_get"
        return game_router.get(path, status_code=status_code, name=name, deprecated=True)(handler)

    return add


async def _session(
    enter: Callable[[Call, str, str], Row], call: Call, body: ClassicLogin
) -> Session:
    login = body.user or body
    if login.email is None or login.password is None:
        raise ApiError("invalid_request", "Send an email and a password.")
    player = await run(enter, call, login.email, login.password, hashes_password=True)
    return Session(token=logins.token_for(call, player), email=player.email)


@user_router.post("/register")
@limited(rate="account")
async def register(call: AnyCall, body: ClassicLogin) -> Session:
    return await _session(logins.register, call, body)


@user_router.post("/login")
@limited(rate="account")
async def log_in(call: AnyCall, body: ClassicLogin) -> Session:
    return await _session(logins.check_password, call, body)


@_post_and_get("/{game_id}/click/row/{row}/col/{col}")
@limited(rate="click")
async def click(call: BearerCall, game_id: GameId, row: int, col: int) -> ClickReply:
    """Open a cell. After a 0 with `was_clicked` false, click each of `neighbors`."""
    return await run(games.click, call, game_id, row, col, classic_move=True)


@_post_and_get("/{game_id}/{mark}/row/{row}/col/{col}")
@limited(rate="click")
async def set_mark(
    call: BearerCall,
    game_id: GameId,
    mark: Literal["mark", "question", "to_click"],
    row: int,
    col: int,
) -> MarkReply:
    """Set a flag (`mark`) or a question mark, or clear either (`to_click`)."""
    return await run(games.mark, call, game_id, row, col, _MARKS[mark], classic_move=True)


@_post_and_get("/reset/{rows}/{columns}/{mines}", status_code=201)
async def new_game(call: BearerCall, rows: Side, columns: Side, mines: int) -> GameReply:
    """Start a game. Earlier ones are kept."""
    return await run(games.start, call, rows, columns, mines, heavy=games.is_large(rows, columns))


@game_router.get("/history")
async def history(
    call: BearerCall,
    offset: Annotated[int, Query(ge=0, le=_LARGEST_INTEGER)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 30,
) -> list[PastGame]:
    """The caller's games, newest first, unfinished ones included."""
    return await run(games.history, call, offset, limit)


@game_router.get("/{game_id}")
async def resume_game(call: BearerCall, game_id: GameId) -> GameReply:
    game = await run(games.find, call, game_id)
    return await run(games.show, call, game, heavy=games.is_large(game.height, game.width))

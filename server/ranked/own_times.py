"""How a player's own times stand now. A verdict says only how each stood when it was given."""

from typing import Annotated

from pydantic import BaseModel, Field
from sqlalchemy import select

from server.accounts.access import authenticate
from server.http.services import Call
from server.ranked.leaderboards import ScoreStatus
from server.storage.tables import games


class TimesQuery(BaseModel):
    id: list[Annotated[str, Field(pattern=r"^[\w.-]{1,64}$")]] = Field([], max_length=50)


class Times(BaseModel):
    statuses: dict[str, ScoreStatus]


def own_times(call: Call, query: TimesQuery) -> Times:
    asked = select(games.c.id, games.c.status).where(games.c.id.in_(query.id))
    with call.services.database.read() as connection:
        own = asked.where(games.c.player_id == authenticate(call, connection).id)
        return Times(statuses={game: status for game, status in connection.execute(own) if status})

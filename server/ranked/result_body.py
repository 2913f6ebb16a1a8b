"""The body of a result, read so that a bad one costs no more to parse than a valid one."""

from codecs import BOM_UTF8
from operator import itemgetter
from typing import Any

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from engine import Move
from server.errors import ApiError
from server.ranked.leaderboards import LoggedMove
from server.storage.standings import Input

# A move is five values: an object and its four fields. The rest is room for fields we ignore.
_MOST_VALUES_A_MOVE = 8


class Submission(BaseModel):
    # Otherwise every bad move would get a report of its own, far larger than the move.
    moves: list[LoggedMove] = Field(fail_fast=True)
    input: Input = "mouse"
    ticket: str | None = Field(None, description="In place of a bearer, to spare a preflight")

    def engine_moves(self) -> list[Move]:
        return list(map(Move._make, map(itemgetter(*Move._fields), self.moves)))


def read(body: bytes, max_moves: int) -> Submission:
    # Parsing time depends on the number of JSON values. Each follows a comma or an opening bracket,
    # so counting those bounds it.
    if sum(map(body.count, b",[{")) > _MOST_VALUES_A_MOVE * (max_moves + 1):
        raise ApiError("invalid_log", f"A log has 1 to {max_moves} moves.")
    try:
        return Submission.model_validate(from_json(body.removeprefix(BOM_UTF8)))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(map(str, first["loc"])) or "body"
        raise ApiError("invalid_log", f"{field}: {first['msg']}") from None
    except ValueError as error:
        # The parser says where and why, such as that it nests too deeply, and quotes nothing.
        raise ApiError("invalid_log", f"body: cannot be read as JSON: {error}") from None


def openapi_body() -> dict[str, Any]:
    """FastAPI describes only the bodies that it parses. It has `LoggedMove` from the replays."""
    schema = Submission.model_json_schema(ref_template="#/components/schemas/{model}")
    del schema["$defs"]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}

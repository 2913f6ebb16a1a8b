"""Errors as JSON: one form for the ranked API, and three for the classic."""

import logging
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, RootModel
from sqlalchemy import exc
from starlette.exceptions import HTTPException

from server.errors import ApiError

Replies = dict[int | str, dict[str, Any]]

CLASSIC_PATHS = ("/api/user/", "/api/game/")

_HTTP_CODES = {404: "not_found", 405: "method_not_allowed"}
_DATABASE_TROUBLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
_LOGIN_REFUSALS = (400, 401, 403, 409, 422)
_UNREADABLE = "The body nests too deeply, has too long a number, or is not UTF-8."

_log = logging.getLogger(__name__)


class Problem(BaseModel):
    code: str
    message: str


class RankedError(BaseModel):
    error: Problem


class LoginError(BaseModel):
    error: str


class FieldErrors(RootModel[dict[str, list[str]]]):
    pass


class ClassicProblem(BaseModel):
    status: int | Literal["unauthorized"]
    code: str
    title: str
    details: str


class ClassicError(BaseModel):
    errors: list[ClassicProblem]


def documented(model: type[BaseModel], *statuses: int | str) -> Replies:
    """Error replies for the OpenAPI description."""
    return {
        status: {"model": model, "description": "Refused; the body says why"}
        for status in statuses or ("4XX", "5XX")
    }


def error_response(path: str, error: ApiError) -> JSONResponse:
    status = error.status
    body: BaseModel = RankedError(error=Problem(code=error.code, message=error.message))
    if path.startswith("/api/user/") and status in _LOGIN_REFUSALS:
        status, body = 400, LoginError(error=error.message)
    elif path.startswith(CLASSIC_PATHS) and status == 422:
        body = FieldErrors({error.field or "request": [error.message]})
    elif path.startswith(CLASSIC_PATHS):
        title = HTTPStatus(status).phrase
        problem = ClassicProblem(status=status, code=error.code, title=title, details=error.message)
        if status == 401:
            # The original has these two the other way round.
            problem.status, problem.code = "unauthorized", "401"
        body = ClassicError(errors=[problem])
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if status in (429, 503):
        headers["Retry-After"] = str(error.retry_after or 1)
    return JSONResponse(body.model_dump(), status, headers)


def handle_errors(app: FastAPI, routes: Sequence[APIRoute]) -> None:
    for kind in (ApiError, RequestValidationError, HTTPException, *_DATABASE_TROUBLE):
        app.add_exception_handler(kind, partial(_handle, routes))


async def _handle(routes: Sequence[APIRoute], request: Request, error: Exception) -> JSONResponse:
    path = request.scope["path"]
    response = error_response(path, _as_api_error(path, error))
    if response.status_code == 405:
        # Starlette would name only the methods of the first route with this path.
        matching = [route for route in routes if route.path_regex.match(path)]
        methods = {method for route in matching for method in route.methods or ()}
        response.headers["Allow"] = ", ".join(sorted(methods or {"GET", "HEAD"}))
    return response


def _as_api_error(path: str, error: Exception) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, HTTPException):
        if error.status_code == 400:
            # FastAPI's parser gave up, for some other reason than the syntax.
            return ApiError("bad_request", _UNREADABLE)
        return ApiError(_HTTP_CODES.get(error.status_code, "bad_request"))
    if isinstance(error, RequestValidationError):
        return _invalid(path, error)
    _log.warning("The database is unavailable: %s", getattr(error, "orig", error))
    return ApiError("unavailable")


def _invalid(path: str, error: RequestValidationError) -> ApiError:
    """Say where and what, but never echo the input, which may hold a password."""
    first = error.errors()[0]
    if first["loc"] == ("path", "game_id"):
        return ApiError("not_found")
    if first["type"] == "json_invalid" or isinstance(error.body, bytes):
        field, message = "body", "must be JSON, sent as application/json"
    else:
        field, message = ".".join(map(str, first["loc"][1:])) or "body", first["msg"]
    if path.startswith("/api/game/"):
        return ApiError("invalid_request", message, field=field)
    return ApiError("invalid_request", f"{field}: {message}")

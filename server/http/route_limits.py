"""What a route may ask for before anything of its request is parsed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from fastapi.routing import APIRoute
from starlette.types import Scope

from server.http.rate_limits import Rate

_Handler = TypeVar("_Handler", bound=Callable[..., Any])


class Limits(NamedTuple):
    rate: Rate | None = "address"
    large_body: bool = False


def limited(
    *, rate: Rate | None = "address", large_body: bool = False
) -> Callable[[_Handler], _Handler]:
    """Give a route another rate than the usual, or a body of up to `--max-body-bytes`.

    A route with a large body takes it as a `RawBody`, since FastAPI would parse it on the event
    loop. A rate of None counts nothing.
    """

    def declare(handler: _Handler) -> _Handler:
        vars(handler)["limits"] = Limits(rate, large_body)
        return handler

    return declare


class RouteLimits:
    """Finds a request's limits. One that fits no route has the usual ones."""

    def __init__(self, routes: Sequence[APIRoute]) -> None:
        self._declared: list[tuple[APIRoute, Limits]] = [
            (route, vars(route.endpoint)["limits"])
            for route in routes
            if hasattr(route.endpoint, "limits")
        ]

    def of(self, scope: Scope) -> Limits:
        for route, limits in self._declared:
            if scope["method"] in (route.methods or ()) and route.path_regex.match(scope["path"]):
                return limits
        return Limits()

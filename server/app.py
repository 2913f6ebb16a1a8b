"""The web application: the API's routes, then the site."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from server.clock import system_clock
from server.housekeeping import keep_tidy
from server.routes import admin, classic, players, ranked
from server.routes.failures import handle_errors
from server.routes.gate import Gate
from server.services import Services
from server.settings import Settings
from server.site import SiteFiles


def create_app(
    settings: Settings, site: Path | None = None, clock: Callable[[], int] = system_clock
) -> FastAPI:
    """Open the database, bring its tables up to date, and build the application on it."""
    services = Services(settings, clock)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(keep_tidy(services))
        yield
        housekeeping.cancel()
        services.close()

    app = FastAPI(
        title="Minesweeper",
        version="1",
        description="Replay-verified ranked play, and classic games played move by move.",
        openapi_url="/api/openapi.json",
        # Both pages would load scripts from another site.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.services = services
    app.add_middleware(Gate, settings=settings)
    handle_errors(app)

    @app.get("/api/health", tags=["Server"])
    async def health() -> dict[str, str]:
        """Whether this process is serving. It does not touch the database."""
        return {"status": "ok"}

    routers = (
        ranked.router,
        players.router,
        classic.game_router,
        classic.user_router,
        admin.router,
    )
    for router in routers:
        app.include_router(router)
    if site is not None:
        # Not a mount, which would also catch an API path called with the wrong method.
        app.router.default = SiteFiles(site)
    return app

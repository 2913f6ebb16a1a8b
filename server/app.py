"""The web application: the API's routes, then the site."""

from pathlib import Path

from fastapi import FastAPI

from server.site import SiteFiles


def create_app(site: Path) -> FastAPI:
    app = FastAPI(title="Minesweeper", docs_url=None, redoc_url=None)

    @app.get("/api/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    app.mount("/", SiteFiles(site))
    return app

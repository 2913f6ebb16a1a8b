"""The command line."""

import argparse
import sys
from pathlib import Path

import uvicorn

from server.app import create_app
from server.export import export_site
from server.site import SiteError, built_site


def main() -> int:
    parser = argparse.ArgumentParser(prog="minesweeper")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the site and the API")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    export = commands.add_parser("export", help="write the site for a static host")
    export.add_argument("folder", type=Path)
    export.add_argument("--api")
    options = parser.parse_args()
    try:
        if options.command == "export":
            export_site(built_site(), options.folder, options.api)
        else:
            app = create_app(built_site())
            print(f"Minesweeper is at http://{options.host}:{options.port}/", flush=True)
            uvicorn.run(app, host=options.host, port=options.port, log_level="warning")
    except SiteError as error:
        print(f"minesweeper: {error}", file=sys.stderr)
        return 1
    return 0

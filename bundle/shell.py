"""The page, its styles and the script that runs before Python."""

import json
import re
from collections.abc import Iterable
from datetime import date
from html import escape
from pathlib import Path
from urllib.parse import quote

from bundle.catalogs import catalogs
from bundle.icons import sprite
from bundle.tools import ROOT, STATIC, run
from engine import LEVELS
from engine.solver.dealing.daily_board import daily
from ui.game.boards.links import LINK_KEYS
from ui.game.boards.setup import spec_to_json
from ui.kit.translation import FALLBACK

_PAGE = ROOT / "index.html"
_STYLES = STATIC / "styles"
_SHELL_STYLES = [
    _STYLES / f"{name}.css"
    for name in (
        "theme",
        "base",
        "bars",
        "layout",
        "layout_wide",
        "places",
        "board",
        "waiting",
        "classic",
    )
]
_OUTBOX = ("outbox/storage.js", "outbox/sending.js")
_BOOT_SCRIPTS = [
    STATIC / name
    for name in (
        # The first two must run in any browser, to tell one that is too old.
        *("boot/shell.js", "boot/support.js", "boot/mouse.js", *_OUTBOX, "outbox/page.js"),
        *("boot/saved_game.js", "boot/board.js", "boot/early_input.js"),
        *("boot/downloads.js", "boot/loader.js"),
    )
]
WORKER_SCRIPTS = [*(STATIC / name for name in ("worker/offline.js", *_OUTBOX)), ROOT / "sw.js"]
_SHELL_KEY_PREFIXES = ("shell.", "level.", "cell.", "source.daily")
_SOURCE_ONLY = re.compile(r" *<p id=\"unbuilt\".*?</p>\n", re.DOTALL)


def page(folders: dict[str, str], version: str) -> str:
    html = _SOURCE_ONLY.sub("", _PAGE.read_text(encoding="utf-8"))
    logo = _data_url(STATIC / "logo.svg")
    values = {**folders, "version": version, "sprite": sprite(), "logo": logo}
    values["description"] = escape(catalogs()[FALLBACK]["app.description"])
    return re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], html)


def shell_styles() -> str:
    """What the first paint needs."""
    return _joined_styles(_SHELL_STYLES)


def app_styles(runtime_folder: str) -> str:
    """The other styles, which load beside Python."""
    rest = [path for path in sorted(_STYLES.glob("*.css")) if path not in _SHELL_STYLES]
    return _joined_styles(rest).replace("{{runtime}}", f"../../{runtime_folder}")


def boot_script(facts: dict[str, object]) -> str:
    """The boot scripts in one scope, with `BUILD` holding `facts`, the levels and their texts."""
    in_page = set(re.findall(r'data-(?:text|label)="([^"]+)"', _PAGE.read_text(encoding="utf-8")))
    texts = {
        language: {
            key: text
            for key, text in catalog.items()
            if key in in_page or key.startswith(_SHELL_KEY_PREFIXES)
        }
        for language, catalog in catalogs().items()
    }
    levels = {name: spec_to_json(spec) for name, spec in LEVELS.items()}
    any_day = daily(date.min).spec
    daily_size = {"width": any_day.width, "height": any_day.height}
    about_links = {"levels": levels, "dailySize": daily_size, "linkKeys": LINK_KEYS}
    return script(_BOOT_SCRIPTS, {**facts, **about_links, "texts": texts})


def script(paths: Iterable[Path], build: object) -> str:
    """One minified script. The block keeps its names private, so that they can be shortened."""
    body = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    whole = f'"use strict";\n{{\nconst BUILD = {json.dumps(build)};\n{body}}}\n'
    return run("node", "bundle/minify.mjs", stdin=whole.encode()).decode()


def _joined_styles(paths: Iterable[Path]) -> str:
    """One sheet, without comments or indents, and with its images inside it."""
    css = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    css = re.sub(r"\s*\n\s*", "\n", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    return re.sub(
        r'"\.\./(tiles/[\w-]+\.svg)"', lambda match: f'"{_data_url(STATIC / match[1])}"', css
    )


def _data_url(svg: Path) -> str:
    drawing = quote(svg.read_text(encoding="utf-8").strip(), safe=" /=:,")
    return f"data:image/svg+xml,{drawing}"

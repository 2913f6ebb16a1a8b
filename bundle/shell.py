"""The page, its styles and the script that runs before Python."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from bundle.catalogs import catalogs
from bundle.icons import sprite
from bundle.tools import ROOT, STATIC, run
from engine import LEVELS

_PAGE = ROOT / "index.html"
_STYLES = STATIC / "styles"
_SHELL_STYLES = [
    _STYLES / f"{name}.css" for name in ("theme", "base", "bars", "layout", "board", "classic")
]
_OUTBOX = ("outbox/storage.js", "outbox/sending.js")
_BOOT_SCRIPTS = [
    STATIC / name
    for name in ("boot/shell.js", "boot/mouse.js", *_OUTBOX, "outbox/page.js", "boot/loader.js")
]
WORKER_SCRIPTS = [*(STATIC / name for name in ("worker/offline.js", *_OUTBOX)), ROOT / "sw.js"]
_SHELL_KEY_PREFIXES = ("shell.", "level.", "cell.covered", "cell.label")


def page(app_folder: str, icons_folder: str, version: str) -> str:
    html = _PAGE.read_text(encoding="utf-8").replace('href="icons/', f'href="{icons_folder}/')
    logo = _data_url(STATIC / "logo.svg")
    values = {"app": app_folder, "version": version, "sprite": sprite(), "logo": logo}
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
    levels = {name: [spec.width, spec.height, spec.mines] for name, spec in LEVELS.items()}
    return script(_BOOT_SCRIPTS, {**facts, "texts": texts, "levels": levels})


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

"""The web app manifest, and the pictures that it and link previews show."""

import json

from PIL import Image

from bundle.catalogs import catalogs
from bundle.tools import STATIC, Files
from ui.kit.translation import FALLBACK

_PICTURES = STATIC / "pictures"
_PAGE_COLOUR = "#f2f3fa"
# By screen, the key of its name.
_SHORTCUTS = {"daily": "daily.title", "train": "train.title"}
_REPLAY_SUFFIXES = (".avf", ".evf", ".evfs", ".mvf", ".rawvf", ".rmv")
_POSITION_SUFFIXES = (".board", ".mine")


def pictures() -> Files:
    return {path.name: path.read_bytes() for path in sorted(_PICTURES.iterdir())}


def manifest(icons_folder: str, pictures_folder: str) -> str:
    def icon(name: str, size: int) -> dict[str, str]:
        source = f"{icons_folder}/{name}-{size}.png"
        return {"src": source, "sizes": f"{size}x{size}", "type": "image/png"}

    def screenshot(name: str) -> dict[str, str]:
        with Image.open(_PICTURES / name) as image:
            width, height = image.size
        return {
            "src": f"{pictures_folder}/{name}",
            "sizes": f"{width}x{height}",
            "type": "image/webp",
            "form_factor": "wide" if width > height else "narrow",
        }

    members = {
        **_worded("name", "app.name"),
        **_worded("short_name", "app.name"),
        **_worded("description", "app.description"),
        "lang": FALLBACK,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "categories": ["games"],
        "icons": [
            *(icon("icon", size) for size in (192, 512)),
            *(icon("maskable", size) | {"purpose": "maskable"} for size in (192, 512)),
        ],
        "screenshots": [screenshot(name) for name in pictures() if name.endswith(".webp")],
        "shortcuts": [
            {**_worded("name", key), "url": f"./?screen={screen}", "icons": [icon("icon", 192)]}
            for screen, key in _SHORTCUTS.items()
        ],
        "file_handlers": [
            {"action": "./", "accept": {"application/x-minesweeper-replay": _REPLAY_SUFFIXES}},
            {"action": "./", "accept": {"application/x-minesweeper-position": _POSITION_SUFFIXES}},
        ],
    }
    return json.dumps(members, ensure_ascii=False, indent=2)


def _worded(member: str, key: str) -> dict[str, object]:
    texts = {language: catalog[key] for language, catalog in catalogs().items() if key in catalog}
    return {member: texts.pop(FALLBACK), f"{member}_localized": texts}

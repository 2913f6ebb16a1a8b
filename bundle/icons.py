"""The app's launcher icons, and the sprite of the icons inside the interface."""

import io
import re

from PIL import Image

from bundle.tools import STATIC, Files, cached, digest, run

_COLOURS = 64
_CORNER = b' rx="112"'


def launcher_icons() -> Files:
    rounded = (STATIC / "logo.svg").read_bytes()
    # Launchers cut their own shape from a maskable icon, so it must fill its square.
    square = rounded.replace(_CORNER, b"")
    return {
        "icon-192.png": _png(rounded, 192),
        "icon-512.png": _png(rounded, 512),
        "maskable-192.png": _png(square, 192),
        "maskable-512.png": _png(square, 512),
    }


def sprite() -> str:
    """Each icons/NAME.svg as a symbol that `<use href="#icon-NAME">` draws."""
    symbols = []
    for path in sorted((STATIC / "icons").glob("*.svg")):
        drawing = re.sub(r"</?svg[^>]*>", "", path.read_text(encoding="utf-8")).strip()
        symbols.append(f'<symbol id="icon-{path.stem}" viewBox="0 0 24 24">{drawing}</symbol>')
    return "".join(symbols)


def _png(svg: bytes, size: int) -> bytes:
    def draw() -> bytes:
        """Render the icon as a PNG with a palette, which takes a third of the bytes."""
        image = Image.open(io.BytesIO(run("node", "bundle/rasterise.mjs", str(size), stdin=svg)))
        output = io.BytesIO()
        image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(output, "PNG", optimize=True)
        return output.getvalue()

    return cached(f"icon-{size}-{_COLOURS}-{digest(svg)}", draw)

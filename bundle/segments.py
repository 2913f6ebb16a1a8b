"""A seven-segment font for the Classic skin's readouts, so that they can stay plain text."""

import io
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.ttGlyphPen import TTGlyphPen

Outline = list[tuple[int, int]]

_EM, _ASCENT, _DESCENT = 1000, 950, -50
_DIGIT_WIDTH, _COLON_WIDTH = 640, 260
_LEFT, _RIGHT, _BOTTOM, _MIDDLE, _TOP = 120, 520, 60, 450, 840
_HALF_STROKE, _GAP = 60, 14

# Clockwise from the top, then the middle: the usual names of the segments.
_ENDS = {
    "a": ((_LEFT, _TOP), (_RIGHT, _TOP)),
    "b": ((_RIGHT, _MIDDLE), (_RIGHT, _TOP)),
    "c": ((_RIGHT, _BOTTOM), (_RIGHT, _MIDDLE)),
    "d": ((_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)),
    "e": ((_LEFT, _BOTTOM), (_LEFT, _MIDDLE)),
    "f": ((_LEFT, _MIDDLE), (_LEFT, _TOP)),
    "g": ((_LEFT, _MIDDLE), (_RIGHT, _MIDDLE)),
}
_LIT = {
    **{"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"},
    **{"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"},
}


def segment_font() -> bytes:
    outlines = {sign: [_segment(name) for name in lit] for sign, lit in _LIT.items()}
    outlines[":"] = [_dot(_COLON_WIDTH // 2, y) for y in (260, 640)]
    names = {sign: f"uni{ord(sign):04X}" for sign in outlines}
    glyphs = {".notdef": _glyph([])} | {names[sign]: _glyph(outlines[sign]) for sign in outlines}

    builder = FontBuilder(_EM)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(sign): name for sign, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {
            name: (_COLON_WIDTH if name == names[":"] else _DIGIT_WIDTH, glyph.xMin)
            for name, glyph in glyphs.items()
        }
    )
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": "Segments", "styleName": "Regular"})
    builder.setupOS2(usWinAscent=_ASCENT, usWinDescent=-_DESCENT)
    builder.setupPost(keepGlyphNames=False)
    # With a fixed date in it, every build gives the same bytes.
    builder.updateHead(created=timestampSinceEpoch(0), modified=timestampSinceEpoch(0))
    builder.font.flavor = "woff2"
    output = io.BytesIO()
    builder.save(output)
    return output.getvalue()


def _segment(name: str) -> Outline:
    """A bar with pointed ends, drawn clockwise."""
    (x1, y1), (x2, y2) = _ENDS[name]
    length = x2 - x1 + y2 - y1
    start, end, half = _GAP, length - _GAP, _HALF_STROKE
    upper = [(start, 0), (start + half, half), (end - half, half), (end, 0)]
    shape = [*upper, (end - half, -half), (start + half, -half)]
    if y1 == y2:
        return [(x1 + along, y1 + across) for along, across in shape]
    return [(x1 - across, y1 + along) for along, across in shape]


def _dot(x: int, y: int) -> Outline:
    corners = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    return [(x + across * _HALF_STROKE, y + up * _HALF_STROKE) for across, up in corners]


def _glyph(outlines: list[Outline]) -> Any:
    pen = TTGlyphPen(None)
    for first, *rest in outlines:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()

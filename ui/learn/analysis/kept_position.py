"""The analysis board's position, kept for a reload and for the next visit."""

import json
from contextlib import suppress

from ui.kit.device import Preferences
from ui.learn.analysis.draft import Draft
from ui.learn.analysis.editor import Editor, Try
from ui.learn.analysis.position_link import decode, encode

KEY = "minesweeper.analysis"
VERSION = 1


class KeptPosition:
    """A tab comes back to its own position, and a new tab to the device's latest."""

    def __init__(self, tab: Preferences, device: Preferences) -> None:
        self._places = tab, device

    def read(self) -> Editor | None:
        for place in self._places:
            if text := place.get(KEY):
                with suppress(ValueError, KeyError, TypeError, AttributeError):
                    return _editor_from(text)
        return None

    def write(self, editor: Editor) -> None:
        stored = {
            "version": VERSION,
            "position": encode(editor.draft.position),
            "by_mines_left": editor.draft.by_mines_left,
            "tried": [[*cell, number] for cell, number in editor.tried],
        }
        if editor.replaced:
            stored["replaced"] = encode(editor.replaced.position)
        text = json.dumps(stored)
        for place in self._places:
            place.set(KEY, text)


def _editor_from(text: str) -> Editor:
    stored = json.loads(text)
    if stored["version"] != VERSION:
        raise ValueError("a position from a later release")
    position = decode(stored["position"])
    tried: list[Try] = []
    covered = position.covered
    for x, y, number in stored["tried"]:
        is_covered = position.grid.contains(x, y) and covered & position.grid.bit(x, y)
        if not is_covered or type(number) is not int or not 0 <= number <= 8:
            break
        covered ^= position.grid.bit(x, y)
        tried.append(((x, y), number))
    replaced = Draft(decode(stored["replaced"])) if "replaced" in stored else None
    return Editor(Draft(position, bool(stored["by_mines_left"])), tried, replaced)

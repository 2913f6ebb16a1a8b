"""How each kind of move sounds and feels."""

from typing import NamedTuple


class Note(NamedTuple):
    """A tone that glides between two pitches in hertz. Its times are in seconds."""

    start: float
    length: float
    pitch: float
    end_pitch: float
    volume: float = 0.1
    wave: str = "sine"


class Cue(NamedTuple):
    """`vibration` alternates milliseconds on and off."""

    notes: tuple[Note, ...]
    vibration: tuple[int, ...]


def _arpeggio(step: float, length: float, *pitches: float) -> tuple[Note, ...]:
    return tuple(Note(step * index, length, pitch, pitch) for index, pitch in enumerate(pitches))


_AREA_CELLS = 9
_CUES = {
    "open": Cue((Note(0, 0.06, 520, 640),), (8,)),
    "area": Cue(_arpeggio(0.045, 0.12, 440, 554, 659), (12,)),
    "flag": Cue((Note(0, 0.08, 700, 1050, wave="triangle"),), (16,)),
    "unflag": Cue((Note(0, 0.08, 800, 520, wave="triangle"),), (10,)),
    "won": Cue(_arpeggio(0.09, 0.45, 523, 659, 784, 1047), (25, 50, 25, 50, 70)),
    "lost": Cue((Note(0, 0.5, 150, 35, 0.3), Note(0, 0.3, 95, 30, 0.09, "sawtooth")), (140,)),
}
# For a mine that play goes on after: two short knocks, where a loss has a long rumble.
PENALTY = Cue((Note(0, 0.14, 190, 70, 0.25), Note(0.15, 0.2, 160, 55, 0.25)), (60, 60, 60))
# For a best time, a first rank or a new level.
FANFARE = Cue(_arpeggio(0.11, 0.6, 784, 1047, 1319, 1568, 2093), (30, 40, 30, 40, 120))


def answer_cue(*, right: bool) -> Cue:
    """In training: a rising tone, or a falling one."""
    return _CUES["flag" if right else "unflag"]


def cue_for(kind: str, cells_changed: int, status: str) -> Cue | None:
    if status != "playing":
        return _CUES[status]
    if not cells_changed:
        return None
    if kind in ("open", "chord"):
        return _CUES["area" if cells_changed >= _AREA_CELLS else "open"]
    return _CUES["flag" if kind == "flag" else "unflag"]

"""Plays cues through Web Audio and the vibration motor, where the device has them."""

from typing import Any

import js
from pyodide.ffi import JsException, to_js

from ui.game.feedback.cues import Cue
from ui.kit.tasks import later
from ui.settings import Settings

_SILENT = 0.0001
_ATTACK_SECONDS = 0.005


class Feedback:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._audio: Any = None
        self._can_vibrate = hasattr(js.navigator, "vibrate")

    def play(self, cue: Cue | None) -> None:
        if cue and (self._settings.sound or self._settings.haptics):
            # After the move has been drawn.
            later(1, lambda: self._play_now(cue))

    def _play_now(self, cue: Cue) -> None:
        activation = getattr(js.navigator, "userActivation", None)
        # A browser refuses both, and complains, until the player has touched the page.
        if activation and not activation.hasBeenActive:
            return
        if self._settings.haptics and self._can_vibrate:
            js.navigator.vibrate(to_js(cue.vibration))
        if self._settings.sound:
            try:
                self._sound(cue)
            except (JsException, AttributeError):
                # No sound device, or no Web Audio: the game is the same without.
                self._audio = None

    def _sound(self, cue: Cue) -> None:
        audio = self._audio = self._audio or js.AudioContext.new()
        if audio.state != "running":
            audio.resume()
        now = audio.currentTime
        for note in cue.notes:
            start, end = now + note.start, now + note.start + note.length
            tone, loudness = audio.createOscillator(), audio.createGain()
            tone.type = note.wave
            tone.frequency.setValueAtTime(note.pitch, start)
            tone.frequency.exponentialRampToValueAtTime(note.end_pitch, end)
            loudness.gain.setValueAtTime(_SILENT, start)
            loudness.gain.linearRampToValueAtTime(note.volume, start + _ATTACK_SECONDS)
            loudness.gain.exponentialRampToValueAtTime(_SILENT, end)
            tone.connect(loudness).connect(audio.destination)
            tone.start(start)
            tone.stop(end)

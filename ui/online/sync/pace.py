"""How much sync does at a time. It slows down while the player is making moves."""

import asyncio
import math

from ui.kit.device import TimeSource

_PLAYING_FOR_MS = 3000
_RECORDS_IN_PLAY, _RECORDS_AT_REST = 3, 100
_PAUSE_IN_PLAY_SECONDS, _PAUSE_AT_REST_SECONDS = 0.3, 0.001


class Pace:
    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self._moved_at = -math.inf

    def note_move(self) -> None:
        self._moved_at = self._time.steady()

    @property
    def records(self) -> int:
        return _RECORDS_IN_PLAY if self._playing else _RECORDS_AT_REST

    async def pause(self) -> None:
        await asyncio.sleep(_PAUSE_IN_PLAY_SECONDS if self._playing else _PAUSE_AT_REST_SECONDS)

    @property
    def _playing(self) -> bool:
        return self._time.steady() - self._moved_at < _PLAYING_FOR_MS

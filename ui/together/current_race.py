"""How the race on the screen stands, if there is one."""

from contextlib import suppress
from typing import NamedTuple

from engine import measure
from engine.metrics import Metrics
from ui.game.play import Play
from ui.game.session import Session
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.records.finished_game import FinishedGame
from ui.storage.database import StorageError
from ui.together.ghost import Ghost
from ui.together.race_links import Race, race_of
from ui.together.racing import Racing


class Lanes(NamedTuple):
    """The 3BV that each side has solved by now, and the player's lead, as `Ghost.lead_over`."""

    own: int
    rival: int
    lead_ms: int | None


class CurrentRace:
    def __init__(self, session: Session, racing: Racing) -> None:
        self._session = session
        self._racing = racing
        self.race: Race | None = None
        self._metrics: Metrics | None = None
        # A game on the same board that was over before this one.
        self.earlier: FinishedGame | None = None
        # Another game is on the screen.
        self.replaced: Signal[[]] = Signal()
        self.changed: Signal[[]] = Signal()
        session.replaced.connect(self._take_game)
        session.finished.connect(lambda _: self.changed.emit())
        self._take_game()

    @property
    def rival(self) -> Ghost | None:
        return self.race.rival if self.race else None

    @property
    def already_raced_by(self) -> Ghost | FinishedGame | None:
        """Whom the rival can be compared with before this game is played."""
        return (self.race.answered if self.race else None) or self.earlier

    def lanes(self) -> Lanes | None:
        """None unless a rival is being raced."""
        play, rival = self._session.play, self.rival
        if not rival or play.over:
            return None
        solved = self._metrics.solved(play.game.opened) if self._metrics and play.game else 0
        elapsed = play.clock.elapsed
        return Lanes(solved, rival.solved_at(elapsed), rival.lead_over(solved, elapsed))

    def _take_game(self) -> None:
        play = self._session.play
        self.race, self.earlier = race_of(play.setup), None
        self._metrics = measure(play.game.board) if self.race and play.game else None
        self.replaced.emit()
        if self._metrics:
            spawn(self._find_earlier(play))

    async def _find_earlier(self, play: Play) -> None:
        with suppress(StorageError):
            earlier = await self._racing.earlier_game(play)
            if earlier and play is self._session.play:
                self.earlier = earlier
                self.changed.emit()

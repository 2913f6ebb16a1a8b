"""The strip under the board, where notices and a newcomer's cards take room of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

from ui.browser.board.stage import Stage
from ui.browser.platform.dom import by_id
from ui.game.session import Session
from ui.learn.newcomer import Newcomer

# A board is flat if it is this many times wider than high.
_FLAT_BOARD = 1.7


class Strip:
    def __init__(self, session: Session, stage: Stage, newcomer: Newcomer) -> None:
        self._newcomer = newcomer
        self._session = session
        self._stage = stage
        self._element = by_id("strip")
        session.replaced.connect(self._fit_to_board)
        session.replaced.connect(self.give_room_back)
        session.finished.connect(lambda _: self.give_room_back())

    @contextmanager
    def changing_unasked(self) -> Iterator[None]:
        """Wrap a change that the player did not ask for.

        In mid-game the strip may grow but not shrink, since a board that moves causes wrong taps.
        """
        playing = self._session.play.status == "playing"
        if playing:
            self._element.style.minHeight = f"{self._element.offsetHeight}px"
        yield
        if playing:
            self._stage.refit(unawares=True)

    def _fit_to_board(self) -> None:
        """The styles keep room for a card, whose shape depends on the board's."""
        setup = self._session.play.setup
        is_flat = setup.spec.width > _FLAT_BOARD * setup.spec.height
        for name in ("dock", "strip", "waiting", "streak"):
            by_id(name).dataset.board = "daily" if setup.day else "flat" if is_flat else ""

    def give_room_back(self) -> None:
        self._element.style.minHeight = ""
        self._element.classList.toggle("expecting", self._newcomer.may_need_tip)

"""The game that the page opens on, and a tap that was made before Python had started."""

from typing import Protocol

from ui.game.boards.links import LinkError
from ui.game.boards.setup import Setup
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.translation import Message


class PageAddress(Protocol):
    # The game that this tab showed before a reload, or an empty string.
    game_id: str

    def read(self, remembered: Setup) -> Setup:
        """Raises LinkError."""


class EarlyTap(Protocol):
    """A cell of the board that the shell drew, and that board's size."""

    x: int
    y: int
    width: int
    height: int
    touch: bool


async def show_first_game(session: Session, switcher: Switcher, address: PageAddress) -> None:
    """The game that the address asks for, or the player's own level if its link is refused."""
    setup = session.own_level
    try:
        setup = address.read(setup)
    except LinkError as error:
        session.noticed.emit(Message("link.refused", {"reason": error.message}))
    await switcher.switch(setup, prefer=address.game_id or None)


def play_early_tap(session: Session, tap: EarlyTap) -> bool:
    """False if the board that it was made on is not the real one."""
    play, spec = session.play, session.play.setup.spec
    untouched = play.game is None and not play.setup.start and not session.dealing
    if counts := untouched and (tap.width, tap.height) == (spec.width, spec.height):
        session.act("open", (tap.x, tap.y), "touch" if tap.touch else "mouse")
    return counts

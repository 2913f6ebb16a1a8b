"""The notices about the game on the screen, and when each is withdrawn."""

from collections.abc import Callable

from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.notices import Notices
from ui.kit.translation import Message
from ui.kit.widgets import Action

_REPLACED = Message("notice.replaced")
_UNTRUE_OF_THE_NEXT_GAME = ("ranked.auto_flag", "ranked.no_pause", "ranked.no_retry")


def tell_of_game(
    notices: Notices, session: Session, switcher: Switcher, undo: Callable[[], object]
) -> None:
    def offer_undo(offered: bool) -> None:
        if offered:
            notices.show(_REPLACED, Action("action.undo", undo))
        else:
            notices.withdraw(_REPLACED)

    def withdraw_stale() -> None:
        for key in _UNTRUE_OF_THE_NEXT_GAME:
            notices.withdraw(Message(key))

    session.noticed.connect(notices.show)
    session.replaced.connect(withdraw_stale)
    switcher.undoable.connect(offer_undo)

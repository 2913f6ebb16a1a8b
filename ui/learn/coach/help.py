"""Asking for help, which costs a game its ranking and its claim to a best time."""

from collections.abc import Callable

from ui.game.session import Session

Then = Callable[[], object]


class Help:
    """`confirm` asks whether to give up the ranking, and calls back if the player agrees."""

    def __init__(self, session: Session, confirm: Callable[[Then], None]) -> None:
        self._session = session
        self._confirm = confirm

    def ask(self, give: Then) -> None:
        """Mark the game as helped and call `give`, after a warning if the game is ranked."""
        session, play = self._session, self._session.play

        def grant() -> None:
            # Another tab can end the game while the question is open.
            if session.play.id == play.id:
                session.resume()
                session.assist()
                give()

        if session.dealing or play.over:
            return
        if play.kind.refereed:
            self._confirm(grant)
        else:
            grant()

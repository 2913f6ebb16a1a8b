"""Sharing the game on the screen: as a race once it is over, and until then as a board."""

from ui.browser.navigator import Navigator
from ui.game.boards.links import write_link
from ui.game.same_board import invitation
from ui.game.session import Session
from ui.records.finished_game import FinishedGame


def share_game(go: Navigator, session: Session, ended: FinishedGame | None) -> None:
    """`ended` is the game, if it is over."""
    play = session.play

    def share() -> None:
        go.share(write_link(invitation(play)))

    def give_up_and_share() -> None:
        if session.play.id == play.id:
            session.unrank()
        share()

    if ended:
        go.challenge(ended)
    elif play.kind.refereed and not play.over:
        # The link gives the mines away to whoever loses on it, the player included.
        go.confirm("share_ranked", {}, give_up_and_share)
    else:
        share()

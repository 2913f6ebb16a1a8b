"""Sharing the game on the screen: as a race once it is over, and until then as a board."""

from collections.abc import Callable
from typing import Literal, Protocol

from ui.game.boards.links import write_link
from ui.game.same_board import invitation
from ui.game.session import Session
from ui.records.finished_game import FinishedGame
from ui.result.report import ResultReport


class SharingScreens(Protocol):
    def share(self, query: str, /) -> None: ...

    def challenge(self, game: FinishedGame, /) -> None: ...

    def confirm(
        self,
        question: Literal["share_ranked"],
        values: dict[str, str],
        then: Callable[[], object],
        /,
    ) -> None: ...


def share_game(go: SharingScreens, session: Session, report: ResultReport) -> None:
    play = session.play

    def share() -> None:
        go.share(write_link(invitation(play)))

    def give_up_and_share() -> None:
        if session.play.id == play.id:
            session.unrank()
        share()

    if report.ending:
        go.challenge(report.game())
    elif play.kind.refereed and not play.over:
        # The link gives the mines away to whoever loses on it, the player included.
        go.confirm("share_ranked", {}, give_up_and_share)
    else:
        share()

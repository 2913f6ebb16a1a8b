"""Sharing the game on the screen: as a race once it is over, and until then as a board."""

from collections.abc import Callable
from typing import Literal, Protocol

from ui.game.boards.links import write_link
from ui.game.same_board import invitation, rematch
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.device import Platform
from ui.records.finished_game import FinishedGame
from ui.result.report import ResultReport


class SharingScreens(Protocol):
    def share(self, query: str, /) -> None: ...

    def share_new_board(self, query: str, /) -> None: ...

    def challenge(self, game: FinishedGame, /) -> None: ...

    def confirm(
        self,
        question: Literal["share_ranked"],
        values: dict[str, str],
        then: Callable[[], object],
        /,
    ) -> None: ...


def share_game(
    go: SharingScreens,
    session: Session,
    switcher: Switcher,
    report: ResultReport,
    platform: Platform,
) -> None:
    play = session.play

    def share() -> None:
        go.share(write_link(invitation(play)))

    def give_up_and_share() -> None:
        if session.play.id == play.id:
            session.unrank()
        share()

    if report.ending:
        go.challenge(report.game())
    elif play.game is None and not play.setup.start:
        # The mines depend on the first cell, so it is chosen now, for the sender and every friend.
        board = rematch(play.setup.spec, play.setup.seed or platform.random_bytes(32))
        switcher.switch(board)
        go.share_new_board(write_link(board))
    elif play.kind.refereed and not play.over:
        # The link gives the mines away to whoever loses on it, the player included.
        go.confirm("share_ranked", {}, give_up_and_share)
    else:
        share()

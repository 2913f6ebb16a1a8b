"""What a race link opens on."""

from typing import Protocol

from ui.game.play import Play
from ui.together.ghost import Ghost
from ui.together.race_links import Race, race_of


class RaceScreens(Protocol):
    def invitation(self, rival: Ghost, /) -> None: ...

    def race_result(self, rival: Ghost, other: Ghost, /) -> None: ...


def open_on_race(go: RaceScreens, play: Play) -> None:
    """Nothing interrupts a game that is under way, or a race against one's own ghost."""
    rival, answered = race_of(play.setup) or Race()
    if rival is None or play.own_moves:
        return
    if answered:
        go.race_result(rival, answered)
    elif not rival.own:
        go.invitation(rival)

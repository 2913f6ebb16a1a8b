"""The label and the effect of each thing that can be done after a game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ui.browser.navigator import Navigator
from ui.game.feedback.wording import mode_title
from ui.game.switcher import Switcher
from ui.kit.translation import Message
from ui.kit.widgets import Action
from ui.result.choices import Choice
from ui.result.report import Ending, ResultReport
from ui.together.ghost import Ghost
from ui.together.race_words import send_label

if TYPE_CHECKING:
    from ui.together.racing import Racing


class AfterGame:
    def __init__(
        self,
        report: ResultReport,
        switcher: Switcher,
        racing: Callable[[], "Racing"],
        go: Navigator,
    ) -> None:
        self._report = report
        self._switcher = switcher
        self._racing = racing
        self._go = go

    def actions(self, ending: Ending) -> dict[Choice, Action]:
        go, game, switcher, play = self._go, self._report.game, self._switcher, ending.play
        rival = ending.race.rival if ending.race else None
        ways: dict[Choice, tuple[str, str, Callable[[], object]]] = {
            "new_game": ("bar.new_game", "plus", switcher.new_game),
            "show": ("loss.show", "bulb", self._report.ask_for_explanation),
            "take_back": ("loss.take_back", "back", switcher.take_back),
            "find_it": (
                "train.moment",
                "target",
                partial(go.find_it, play.log, len(play.moves) - 1),
            ),
            "analyse": ("analysis.this", "lens", partial(go.analyse, play.log, len(play.moves))),
            "retry": ("loss.retry", "restart", switcher.retry),
            "replay": ("replay.title", "play", self._watch),
            "numbers": ("numbers.title", "chart", lambda: go.numbers(game())),
            "share": ("share.title", "share", lambda: go.challenge(game())),
            "send": (send_label(rival), "share", lambda: go.send_result(game(), rival)),
            "rematch": ("race.rematch", "race", lambda: self._racing().rematch(play.setup)),
            "race_result": ("race.result_title", "race", partial(self._compare, rival)),
        }
        return {name: Action(label, run, symbol=icon) for name, (label, icon, run) in ways.items()}

    def _compare(self, rival: Ghost | None) -> None:
        if rival:
            self._go.race_result(rival, self._report.game())

    def _watch(self) -> None:
        game = self._report.game()
        title = mode_title(self._go.dialogs.locale.t, game.record.mode)
        self._go.replay(game, Message("replay.of", {"game": title}))

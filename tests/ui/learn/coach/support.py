"""A coach, and someone who reads its card and presses its buttons."""

from contextlib import nullcontext
from itertools import count
from types import SimpleNamespace

from tests.ui.fakes import FakePreferences
from tests.ui.learn.advice.test_advice import TRANSLATORS, percent
from ui.kit.foreground_task import ForegroundTask
from ui.learn.advice.advice_pages import in_speech
from ui.learn.coach.coach import Coach
from ui.learn.coach.live_game import coach_of
from ui.settings import Settings

ENGLISH = TRANSLATORS[0]


def new_task(ms_a_slice=0):
    time = SimpleNamespace(steady=count(0, ms_a_slice).__next__)
    return ForegroundTask(time, lambda: nullcontext(lambda _: None))


def slow_task():
    """No work is done at once."""
    return new_task(ms_a_slice=100)


class Reader:
    """It knows only what the coach's signals have told it, as the card does."""

    def __init__(self, coach):
        self.coach, self.card, self.marks, self.heat_map = coach, None, {}, None
        self.heard, self.counts, self.figures, self.ahead, self.closings = [], 0, [], [], []
        coach.changed.connect(self._draw)
        coach.began.connect(lambda cards: setattr(self, "ahead", cards))
        coach.turned.connect(self.heard.append)
        coach.heat_map_changed.connect(self._draw_heat_map)
        coach.odds_given.connect(lambda _, figures: self.figures.append(figures[:1]))
        self.helped = []
        coach.helped.connect(self.helped.append)
        coach.closed.connect(self._hide)

    @classmethod
    def of_position(cls, position, last_played=(0, 0), task=new_task):
        coach = Coach(Settings(FakePreferences()), percent, task)
        coach.start_over(position, last_played)
        return cls(coach)

    @classmethod
    def at_tab(cls, tab, confirm=None, task=new_task):
        return cls(coach_of(tab.session, tab.settings, percent, task, confirm))

    @property
    def words(self):
        return self.card.advice and in_speech(ENGLISH, self.card.advice)

    @property
    def buttons(self):
        """Those that can be pressed, by their labels."""
        card = self.card
        shown = filter(None, (card.main_button, card.second_button, card.odds_button))
        return {ENGLISH(action.label): action for action in shown if action.enabled}

    def press(self, label):
        self.buttons[label].run()

    def marked(self, mark):
        return [cell for cell in self.marks if self.marks[cell] == mark]

    def _draw(self):
        self.card, self.marks = self.coach.card, self.coach.pointing_at.marks

    def _draw_heat_map(self, heat_map):
        self.heat_map = heat_map
        self.counts += heat_map is not None

    def _hide(self, was_on_a_loss):
        self.card, self.marks = None, {}
        self.closings.append(was_on_a_loss)

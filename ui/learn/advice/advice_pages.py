"""Pages of advice, and the order in which a player goes through them."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.training.topics import GUESSING, topic_of
from ui.kit.markup import Content, h
from ui.kit.translation import Message, Translator
from ui.learn.advice.advice import Advice
from ui.learn.advice.patterns import name_in_words

OpenLesson = Callable[[str], object]

# It holds the place of the name in a sentence, which each language puts where it needs it.
_NAME = "\0"


class AdvicePages:
    """The last of the `steps` is the answer, and the others are what it leans on.

    It begins with the `lead`, goes from there straight to the answer, and only on request through
    the earlier steps.
    """

    def __init__(self, steps: Sequence[Advice], lead: Sequence[Advice] = ()) -> None:
        self.pages = [*lead, *steps]
        self.lead = lead
        self._first_step = len(lead)
        self._place = 0 if lead else len(steps) - 1

    @property
    def page(self) -> Advice:
        return self.pages[self._place]

    @property
    def answer(self) -> Advice:
        return self.pages[-1]

    @property
    def is_leading(self) -> bool:
        return self._place < self._first_step

    @property
    def is_over(self) -> bool:
        return self._place == len(self.pages) - 1

    @property
    def has_earlier_steps(self) -> bool:
        return self.is_over and self._first_step < self._place

    def go_on(self) -> None:
        if self.is_over or self._place == self._first_step - 1:
            self.go_to_answer()
        else:
            self._place += 1

    def go_to_answer(self) -> None:
        self._place = len(self.pages) - 1

    def go_to_earlier_steps(self) -> None:
        self._place = self._first_step


def name_link(t: Translator, name: str | None, open_lesson: OpenLesson | None) -> Content:
    """A pattern's name, which leads to its lesson if there is a way to open one."""
    if name is None:
        return None
    words = t.say(name_in_words(name))
    if open_lesson is None:
        return h("strong.pattern-name", words)
    label, on_click = t("pattern.lesson", name=words), partial(open_lesson, topic_of(name))
    named = {"aria_label": label, "title": label}
    return h("button.pattern-name", words, type="button", on_click=on_click, **named)


def in_markup(t: Translator, advice: Advice, open_lesson: OpenLesson | None) -> Content:
    words = " ".join(map(t.say, advice.sentences))
    keys = (h("span", h("i", data_key=mark), t.say(label)) for mark, label in advice.legend)
    legend = h("span.mark-legend", keys) if advice.legend else None
    if advice.name is None:
        return (words, legend) if legend else words
    before, _, after = t.say(_naming(advice.name, _NAME)).partition(_NAME)
    return f"{words} {before}", name_link(t, advice.name, open_lesson), after, legend


def in_speech(t: Translator, advice: Advice) -> str:
    naming = [_naming(advice.name, name_in_words(advice.name))] if advice.name else []
    legend = (f"{t.say(label)}." for _, label in advice.legend)
    return " ".join([*map(t.say, [*advice.sentences, *naming]), *legend])


def _naming(name: str, words: Message | str) -> Message:
    return Message("pattern.is_topic" if name == GUESSING else "pattern.is", {"name": words})

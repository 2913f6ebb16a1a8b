"""The course as a path: what is done, what is next, and how well each pattern is known."""

from functools import partial

from engine.training.topics import TOPICS
from ui.kit.markup import Content, h, icon
from ui.kit.translation import Translator
from ui.learn.advice.advice_pages import OpenLesson
from ui.learn.advice.patterns import name_in_words
from ui.learn.train.progress import GRASPS, Progress


def course_path(t: Translator, progress: Progress, open_lesson: OpenLesson) -> Content:
    def stop(number: int, topic: str) -> Content:
        is_done, is_next = progress.has_learnt(topic), topic == progress.next_lesson
        sign = (icon("check"), h("span.unseen", t("train.learnt"))) if is_done else number
        return h(
            "li",
            h(
                "button",
                h("span.stop", sign),
                h("span.name", t.say(name_in_words(topic))),
                is_next and h("span.badge", t("train.course.next")),
                _grasp(t, progress.grasp(topic)),
                type="button",
                aria_current="step" if is_next else None,
                on_click=partial(open_lesson, topic),
            ),
            data_done=is_done,
        )

    done = sum(map(progress.has_learnt, TOPICS))
    return (
        h(
            "h3",
            t("train.course"),
            h("small", t("train.course.done", done=done, total=len(TOPICS))),
        ),
        h("ol.course", (stop(number, topic) for number, topic in enumerate(TOPICS, 1))),
    )


def _grasp(t: Translator, grasp: str | None) -> Content:
    """A word, and bars that rise like those of a signal."""
    if grasp is None:
        return None
    bars = (h("i", data_filled=bar <= GRASPS.index(grasp)) for bar in range(len(GRASPS)))
    return h("span.grasp", t(f"train.grasp.{grasp}"), bars)

"""How a race ended, with the progress of both sides."""

from ui.browser.platform.locale import Locale
from ui.kit.charts import MOST_POINTS, curves, legend
from ui.kit.markup import Content, h
from ui.together.ghost import Ghost
from ui.together.race_words import feat, shown_name, verdict


def race_outcome(locale: Locale, rival: Ghost, other: Ghost, *, other_is_you: bool) -> Content:
    t, longest = locale.t, max(rival.time_ms, other.time_ms, 1)
    other_name = t("race.you") if other_is_you else shown_name(t, other, "race.challenger")
    sides = {"own": (other_name, other), "rival": (shown_name(t, rival), rival)}

    def curve(ghost: Ghost) -> list[tuple[float, float]]:
        moments = (ghost.time_ms * step // MOST_POINTS for step in range(MOST_POINTS + 1))
        return [(at / longest, ghost.solved_at(at) / ghost.bbbv) for at in moments]

    def label(name: str, ghost: Ghost) -> Content:
        result = t.say(feat("race.result", ghost, locale.duration, locale.percent))
        return h("bdi", name), f" {result}", ghost.eased and f" · {t('race.eased')}"

    headline = verdict(rival, other, locale.duration, other_is_you=other_is_you)
    return h(
        "div.outcome",
        h("h2", t.say(headline)),
        curves(t("race.curves"), {style: curve(ghost) for style, (_, ghost) in sides.items()}),
        legend({style: label(*side) for style, side in sides.items()}),
    )

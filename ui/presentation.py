"""Wording for times and kinds of board."""

from engine import Spec
from ui.translation import Translator


def clock_text(milliseconds: int) -> str:
    """A running clock: 0:07, 12:30, 1:02:03."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def size_name(t: Translator, spec: Spec) -> str:
    if spec.level:
        return t(f"level.{spec.level}")
    return t("level.size", width=spec.width, height=spec.height, count=spec.mines)


def option_names(t: Translator, spec: Spec) -> list[str]:
    names = [t("mode.no_guess")] if spec.no_guess else []
    names += [t(f"grade.{spec.grade}")] if spec.grade else []
    return names + ([t("mode.wide_start")] if spec.wide_start else [])


def mode_title(t: Translator, spec: Spec) -> str:
    return " · ".join([size_name(t, spec), *option_names(t, spec)])

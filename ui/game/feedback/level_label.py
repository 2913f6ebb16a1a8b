"""The words on the level's button: what is being played, and what it counts for."""

from collections.abc import Callable

from ui.game.boards.setup import Setup
from ui.game.feedback.wording import mode_words
from ui.game.play import Play
from ui.kit.translation import Translator


def level_label(
    t: Translator, day: Callable[[str], str], play: Play, ranks: Callable[[Setup], bool] | None
) -> tuple[str, list[str]]:
    """The name and its notes. `ranks` is None for a guest, none of whose games is ranked."""
    setup = play.setup
    name, notes = f"level.{setup.spec.level or 'custom'}", mode_words(t, setup.mode)[1:]
    if setup.day:
        name, notes = "source.daily", [day(setup.day)]
    elif setup.kind.badge:
        notes.insert(0, t(setup.kind.badge))
    if play.assisted:
        notes.insert(0, t("mode.assisted"))
    elif play.origin.continued and play.kind.counted:
        notes.insert(0, t("mode.second_try"))
    elif ranks and play.kind.own_level:
        will_rank = play.kind.refereed if play.game else ranks(setup)
        notes.insert(0, t("ranked.yes" if will_rank else "ranked.no"))
    return t(name), notes

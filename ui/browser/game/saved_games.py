"""The level picker's list of games to go back to: those in progress, and the replaced ones."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.browser.platform.locale import Locale
from ui.game.boards.setup import Setup
from ui.game.feedback.wording import clock_text, mode_title
from ui.game.saves.save_format import Save
from ui.kit.markup import Content, h
from ui.kit.widgets import caption, section
from ui.together.race_links import rival_of

_SHOWN_AT_ONCE = 3


def saved_games(locale: Locale, saves: Sequence[Save], choose: Callable[[Save], object]) -> Content:
    t = locale.t

    def row(save: Save) -> Content:
        setup, title = save.setup, mode_title(t, save.setup.mode)
        if setup.day:
            title += f" · {locale.day(setup.day, day='numeric', month='short')}"
        labels = [t("saves.replaced" if save.replacements else "saves.in_progress")]
        labels += [t(setup.kind.badge)] if setup.kind.badge else []
        badges = (h("span.badge", label) for label in labels)
        when = locale.moment(save.saved_at)
        # A ranked game's clock has run on since it was saved.
        clock = t("ranked.yes") if save.ticket else clock_text(save.elapsed)
        progress = caption(clock, t("saves.moves", count=save.own_moves))
        content = caption((title, badges), (_rival_name(setup), when)), h("span.end", progress)
        return h("li", h("button", content, on_click=partial(choose, save)))

    first, rest = saves[:_SHOWN_AT_ONCE], saves[_SHOWN_AT_ONCE:]
    more = h(
        "details", h("summary", t("saves.more", count=len(rest))), h("ul.rows", map(row, rest))
    )
    return bool(saves) and section(
        t("saves.title"), h("ul.rows", map(row, first)), bool(rest) and more
    )


def _rival_name(setup: Setup) -> Content:
    if not setup.race:
        return None
    rival = rival_of(setup)
    return (h("bdi", rival.name), " · ") if rival and rival.name else None

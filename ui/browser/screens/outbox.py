"""The ranked results that wait to be sent, and the latest answers."""

from ui.browser.screens.online import OnlineScreen
from ui.game.presentation import mode_title
from ui.kit.markup import Content, h
from ui.kit.widgets import button, caption, section
from ui.online.outbox import Entry
from ui.online.verdicts import standing

_MOST_SHOWN = 50


class OutboxScreen(OnlineScreen):
    title = "outbox.title"

    def opened(self) -> None:
        self.listeners.until_closed(self.ranked.changed.connect(self.redraw))
        self.ranked.read()

    def body(self) -> Content:
        t, waiting, answers = self.t, self.ranked.waiting, self.ranked.answers
        return (
            section(
                t("outbox.waiting", count=len(waiting)),
                h("p.note", t("outbox.note" if waiting else "outbox.empty")),
                bool(waiting) and button(t("outbox.send"), self.ranked.try_now, "primary"),
                self._list(waiting),
            ),
            bool(answers) and section(t("outbox.answered"), self._list(answers)),
        )

    def _list(self, entries: list[Entry]) -> Content:
        newest = sorted(entries, key=lambda entry: -entry["game"]["ended"])[:_MOST_SHOWN]
        return bool(newest) and h("ul.rows", map(self._row, newest))

    def _row(self, entry: Entry) -> Content:
        t, locale, game = self.t, self.locale, entry["game"]
        state, summary, details = standing(entry, locale.duration)
        outcome = t("outcome.won" if game["won"] else "outcome.lost")
        title = f"{mode_title(t, game['mode'])} · {outcome} · {locale.duration(game['time_ms'])}"
        when = locale.date(game["ended"], dateStyle="medium", timeStyle="short")
        why = "" if state == "queued" else " ".join(map(t.say, details))
        verdict = h(f"span.verdict.{state}", " · ".join(map(t.say, summary)))
        return h("li", caption(title, (verdict, h("br"), why and (why, h("br")), when)))

"""The ranked results that wait to be sent, and the latest answers."""

from ui.browser.screens.online import OnlineScreen
from ui.markup import Content, h
from ui.presentation import mode_title
from ui.ranked.queue import Entry
from ui.ranked.verdicts import standing
from ui.widgets import button, caption, section

_MOST_SHOWN = 50


class QueueScreen(OnlineScreen):
    title = "queue.title"

    def opened(self) -> None:
        self.listeners.until_closed(self.ranked.changed.connect(self.redraw))
        self.ranked.read()

    def body(self) -> Content:
        t, waiting, answers = self.t, self.ranked.waiting, self.ranked.answers
        return (
            section(
                t("queue.waiting", count=len(waiting)),
                h("p.note", t("queue.note" if waiting else "queue.empty")),
                bool(waiting) and button(t("queue.send"), self.ranked.try_now, "primary"),
                self._list(waiting),
            ),
            bool(answers) and section(t("queue.answered"), self._list(answers)),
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

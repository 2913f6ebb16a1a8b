"""The ranked results that wait to be sent, and the latest answers."""

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.game.feedback.wording import mode_title
from ui.kit.markup import Content, h
from ui.kit.widgets import button, caption, section
from ui.online.decisions import Decisions
from ui.online.outbox import Outbox
from ui.online.verdicts import standing
from ui.records.unsent_results import Entry

_MOST_SHOWN = 50


class OutboxScreen(Screen):
    title = "outbox.title"

    def __init__(self, go: Navigator, outbox: Outbox, decisions: Decisions) -> None:
        super().__init__(go)
        self._decisions = decisions
        self._outbox = outbox

    def opened(self) -> None:
        self.listeners.until_closed(self._outbox.changed.connect(self.redraw))
        self._outbox.refresh()
        self.run(self._decisions.check())

    def body(self) -> Content:
        t, waiting, answers = self.t, self._outbox.waiting, self._outbox.answers
        return (
            section(
                t("outbox.waiting", count=len(waiting)),
                h("p.note", t("outbox.note" if waiting else "outbox.empty")),
                bool(waiting) and button(t("outbox.send"), self._outbox.send_now, "primary"),
                self._list(waiting),
            ),
            bool(answers) and section(t("outbox.answered"), self._list(answers)),
        )

    def _list(self, entries: list[Entry]) -> Content:
        newest = sorted(entries, key=lambda entry: -entry["game"]["ended"])[:_MOST_SHOWN]
        return bool(newest) and h("ul.rows", map(self._row, newest))

    def _row(self, entry: Entry) -> Content:
        t, locale, game = self.t, self.locale, entry["game"]
        told = standing(entry, locale.duration)
        outcome = t("outcome.won" if game["won"] else "outcome.lost")
        title = f"{mode_title(t, game['mode'])} · {outcome} · {locale.duration(game['time_ms'])}"
        when = locale.moment(game["ended"])
        why = "" if told.state == "queued" else " ".join(map(t.say, told.details))
        verdict = h(f"span.verdict.{told.state}", told.line(t))
        return h("li", caption(title, (verdict, h("br"), why and (why, h("br")), when)))


def build(app: App) -> OutboxScreen:
    return OutboxScreen(app.go, app.online.outbox, app.online.decisions)

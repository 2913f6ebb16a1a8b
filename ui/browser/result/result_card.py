"""The card under the board that says how a game ended. Later news updates it in place."""

import asyncio
from functools import partial

from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, announce, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.browser.result.after_game import AfterGame
from ui.browser.result.daily_ending import daily_ending
from ui.controls.input_router import LATE_INPUT_MS
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h, icon
from ui.kit.tasks import later
from ui.kit.widgets import actions, button
from ui.online.verdicts import Standing
from ui.records.history.history import Result
from ui.records.statistics.daily_standing import minutes_to_next_board
from ui.result.choices import choices_after
from ui.result.remarks import brief, headline, penalty, remark_on
from ui.result.report import Ending, ResultReport
from ui.together.race_words import feat, verdict

_COUNTDOWN_MS = 20_000


class ResultCard:
    def __init__(
        self,
        report: ResultReport,
        after_game: AfterGame,
        stage: Stage,
        locale: Locale,
        time: TimeSource,
        go: Navigator,
    ) -> None:
        self._report = report
        self._after_game = after_game
        self._stage = stage
        self._locale = locale
        self._time = time
        self._go = go
        self._region = Region(by_id("result"), Listeners())
        self._drawn_news: dict[str, Content] = {}
        self._drew_invitation = False
        self._countdown: asyncio.Handle | None = None
        report.ended.connect(self._show)
        report.left.connect(self._hide)
        report.changed.connect(self._draw_news)
        report.judged.connect(self._draw_fault)
        report.celebrated.connect(lambda: self._region.element.classList.add("event"))
        locale.changed.connect(self._draw)

    def _hide(self) -> None:
        card = self._region.element
        had_focus = card.matches(":focus-within")
        card.hidden = True
        card.removeAttribute("data-verdict")
        card.classList.remove("event")
        self._region.show()
        if had_focus:
            self._stage.view.focus_cursor()

    def _show(self) -> None:
        card = self._region.element
        card.hidden = False
        card.classList.add("arriving")
        later(LATE_INPUT_MS, partial(card.classList.remove, "arriving"))
        self._draw()
        # After the last move has been drawn and announced, and the race's card has gone.
        later(0, self._arrived)

    def _arrived(self) -> None:
        if (ending := self._report.ending) and ending.racers:
            announce("announcer", self._race_verdict(ending))
        self._keep_mine_in_view()

    def _keep_mine_in_view(self) -> None:
        """On a zoomed board, the card may have taken the room where the mine went off."""
        stage, position = self._stage, self._stage.position
        if position and position.status == "lost" and stage.viewport.zoomed:
            stage.refit()
            stage.reveal(position.grid.cells(position.exploded)[0])

    def _draw(self) -> None:
        report, locale, t = self._report, self._locale, self._locale.t
        if (ending := report.ending) is None:
            return
        record = ending.record
        self._drawn_news, self._drew_invitation = {}, report.invites_to_join
        words, mood, symbol = headline(record, ending.racers, locale.duration)
        is_daily = bool(record.day and record.cleared)
        self._region.show(
            h(
                f"div.headline.{mood}",
                h("span.emblem", icon(symbol)),
                h("div", h("h2", t.say(words)), h("p.note", id="result-brief")),
                h(
                    "div.time",
                    not record.is_practice and h("p", locale.duration(record.time_ms)),
                    h("p.note", id="result-best"),
                ),
            ),
            is_daily and ending.racers and h("p.versus", icon("race"), self._race_verdict(ending)),
            is_daily and h("div", id="result-daily"),
            not record.cleared and h("p", id="result-fault", aria_live="polite"),
            h("div", id="result-verdict", aria_live="polite"),
            report.invites_to_join
            and h("p", h("button.link", t("join.title"), type="button", on_click=self._go.join)),
            self._buttons(ending),
        )
        self._draw_fault()
        self._draw_news()

    def _buttons(self, ending: Ending) -> Content:
        t, ways = self._locale.t, self._after_game.actions(ending)
        main, beside, more = choices_after(ending.record, ending.race)
        tip = f"{t('bar.new_game')} ({t('keys.space')})" if main == "new_game" else None
        return actions(
            (button(t(ways[name].label), ways[name].run) for name in beside),
            button(t("result.more"), partial(self._go.more, [ways[name] for name in more])),
            button(t(ways[main].label), ways[main].run, "primary", title=tip),
        )

    def _race_verdict(self, ending: Ending) -> str:
        assert ending.racers
        return self._locale.t.say(verdict(*ending.racers, self._locale.duration, other_is_you=True))

    def _draw_fault(self) -> None:
        if (ending := self._report.ending) and (loss := ending.loss):
            t = self._locale.t
            # A race's headline names the winner, and not the mine.
            lead = ending.racers and f"{t('result.lost')}. "
            self._region.update("result-fault", lead, t.say(loss.line(self._locale.risk)))

    def _draw_news(self) -> None:
        report = self._report
        if (ending := report.ending) is None or report.invites_to_join != self._drew_invitation:
            self._draw()
            return
        standing = report.verdict()
        news = {
            "result-brief": self._brief(ending),
            "result-best": ending.result and self._remark(ending.result),
            "result-verdict": standing and self._verdict(standing),
            "result-daily": self._daily(),
        }
        for part, content in news.items():
            # Redraw only if the text has changed, or a screen reader would read it out again.
            if content != self._drawn_news.get(part):
                self._region.update(part, content)
        self._drawn_news = news
        self._region.element.setAttribute("data-verdict", standing.state if standing else "local")

    def _brief(self, ending: Ending) -> str:
        locale, t, record = self._locale, self._locale.t, ending.record
        if record.day and record.cleared:
            added = penalty(record)
            return t.say(added) if added else locale.day(record.day, day="numeric", month="long")
        if ending.racers:
            return t.say(feat("race.did", ending.racers[0], locale.duration, locale.percent))
        return brief(t, locale.number, record, in_figures=self._report.shows_figures)

    def _daily(self) -> Content:
        if self._countdown:
            self._countdown.cancel()
        if (news := self._report.daily) is None:
            return None
        self._countdown = later(_COUNTDOWN_MS, self._draw_news)
        return daily_ending(self._locale, news, minutes_to_next_board(self._time), self._go)

    def _remark(self, result: Result) -> Content:
        remark = remark_on(result, self._locale.duration)
        style = "strong.cheer" if remark and remark.key == "result.new_best" else "span"
        return remark and h(style, self._locale.t.say(remark))

    def _verdict(self, standing: Standing) -> Content:
        say, (state, summary, details, events) = self._locale.t.say, standing
        symbol = {"verified": "shield", "rejected": "close"}.get(state, "upload")
        return (
            bool(events) and h("p.cheers", [h("strong.cheer", say(event)) for event in events]),
            h(f"p.verdict.{state}", icon(symbol), " · ".join(map(say, summary))),
            bool(details) and h("p.note", " ".join(map(say, details))),
        )

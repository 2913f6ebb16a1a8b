"""The card under the board that says how a game ended. Later news updates it in place."""

from collections.abc import Callable
from functools import partial

from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.controls.input_router import LATE_INPUT_MS
from ui.game.feedback.wording import mode_title
from ui.game.log import Log
from ui.game.switcher import Switcher
from ui.kit.markup import Content, h, icon
from ui.kit.tasks import later
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, tool
from ui.online.verdicts import Standing
from ui.records.history.history import Result
from ui.result.remarks import brief, headline, remark_on
from ui.result.report import ResultReport


class ResultCard:
    def __init__(
        self,
        report: ResultReport,
        switcher: Switcher,
        stage: Stage,
        locale: Locale,
        go: Navigator,
        share: Callable[[], None],
    ) -> None:
        self._report = report
        self._switcher = switcher
        self._stage = stage
        self._locale = locale
        self._go = go
        self._share = share
        self._region = Region(by_id("result"), Listeners())
        self._drawn_news: dict[str, Content] = {}
        self._drew_invitation = False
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
        # The dock is marked too, as the race's card lies in it and some browsers lack :has().
        for part in (card, by_id("dock")):
            part.classList.add("arriving")
            later(LATE_INPUT_MS, partial(part.classList.remove, "arriving"))
        self._draw()

    def _draw(self) -> None:
        report, t = self._report, self._locale.t
        if report.ending is None:
            return
        play, record = report.ending.play, report.ending.record
        self._drawn_news, self._drew_invitation = {}, report.invites_to_join
        top = h(
            f"div.headline.{play.status}",
            h("span.emblem", icon("trophy" if record.won else "mine")),
            h("div", h("h2", t.say(headline(play))), h("p.note", id="result-brief")),
            h(
                "div.time",
                not record.is_practice and h("p", self._locale.duration(record.time_ms)),
                h("p.note", id="result-best"),
            ),
        )
        self._region.show(
            top,
            not record.won and h("p", id="result-fault", aria_live="polite"),
            h("div", id="result-verdict", aria_live="polite"),
            h(
                "div.choices",
                report.invites_to_join
                and actions(button(t("join.title"), self._go.join, symbol="trophy")),
                not record.won and self._after_loss(play.log),
                actions(
                    tool(t("numbers.title"), "chart", lambda: self._go.numbers(report.game())),
                    tool(t("replay.title"), "play", self._watch),
                    tool(t("share.title"), "share", self._share),
                    button(
                        t("bar.new_game"),
                        self._switcher.new_game,
                        "primary",
                        title=f"{t('bar.new_game')} ({t('keys.space')})",
                    ),
                ),
            ),
        )
        self._draw_fault()
        self._draw_news()

    def _after_loss(self, log: Log) -> Content:
        t = self._locale.t
        return actions(
            button(t("loss.show"), self._report.ask_for_explanation),
            button(t("train.moment"), partial(self._go.find_it, log, len(log.moves) - 1)),
            button(t("loss.take_back"), self._switcher.take_back),
            button(t("loss.retry"), self._switcher.retry, title=f"{t('keys.same_board')} (R)"),
        )

    def _draw_fault(self) -> None:
        if (ending := self._report.ending) and (loss := ending.loss):
            # Imported here so that start-up does not pay for the solver.
            from ui.learn.advice.advice_pages import name_link

            t = self._locale.t
            name = name_link(t, loss.name, self._go.lesson)
            self._region.update("result-fault", name, t.say(loss.line(self._locale.risk)))

    def _draw_news(self) -> None:
        report, locale = self._report, self._locale
        if (ending := report.ending) is None or report.invites_to_join != self._drew_invitation:
            self._draw()
            return
        verdict, in_figures = report.verdict(), report.shows_figures
        news = {
            "result-brief": brief(locale.t, locale.number, ending.record, in_figures=in_figures),
            "result-best": ending.result and self._remark(ending.result),
            "result-verdict": verdict and self._verdict(verdict),
        }
        for part, content in news.items():
            # Redraw only if the text has changed, or a screen reader would read it out again.
            if content != self._drawn_news.get(part):
                self._region.update(part, content)
        self._drawn_news = news
        self._region.element.setAttribute("data-verdict", verdict.state if verdict else "local")

    def _remark(self, result: Result) -> Content:
        remark = remark_on(result, self._locale.duration)
        style = "strong.cheer" if result.new_best else "span"
        return remark and h(style, self._locale.t.say(remark))

    def _verdict(self, verdict: Standing) -> Content:
        say, (state, summary, details, events) = self._locale.t.say, verdict
        symbol = {"verified": "shield", "rejected": "close"}.get(state, "upload")
        return (
            bool(events) and h("p.cheers", [h("strong.cheer", say(event)) for event in events]),
            h(f"p.verdict.{state}", icon(symbol), " · ".join(map(say, summary))),
            bool(details) and h("p.note", " ".join(map(say, details))),
        )

    def _watch(self) -> None:
        game = self._report.game()
        heading = Message("replay.of", {"game": mode_title(self._locale.t, game.record.mode)})
        self._go.replay(game, heading)

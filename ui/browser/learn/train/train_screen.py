"""Train: today's training, the course, and how each pattern is coming along."""

from functools import partial

from engine.training.topics import TOPICS
from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.learn.train.train_figures import topic_charts, topic_table
from ui.browser.navigator import App, Navigator
from ui.kit.dates import date_now, follow_date
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import actions, button, caption, section, select, switch
from ui.learn.advice.patterns import name_in_words
from ui.learn.train.plans import LESSON_SETTINGS, ROUND, best_score, daily_attempts
from ui.learn.train.progress import Progress, pending_drills
from ui.learn.train.trainer import Trainer
from ui.online.sync.schedule import Sync
from ui.records.attempt import Attempt
from ui.records.merging.adoption import Adoption
from ui.settings import Settings


class TrainScreen(RecordsScreen):
    title = "train.title"
    style = "tall wide broad train"

    def __init__(
        self,
        go: Navigator,
        trainer: Trainer,
        sync: Sync | None,
        adoption: Adoption,
        settings: Settings,
    ) -> None:
        super().__init__(go, trainer.history, sync)
        self._miner = trainer.miner
        self._time = trainer.platform
        self._settings = settings
        self._offer = AdoptionOffer(self, adoption, adopted=self._read_everything)
        self._attempts: list[Attempt] = []
        self._progress = Progress([], [])
        self._charted: str | None = None
        self._games_are_stale = True

    def opened(self) -> None:
        super().opened()
        for signal, listener in (
            (self.history.attempts_arrived, self.reread_soon),
            (self.history.changed, self._note_new_games),
            (self._miner.changed, self._draw_findings),
            (self.dialogs.closed, self._came_back),
        ):
            self.listeners.until_closed(signal.connect(listener))
        self.run(follow_date(self._time, lambda _: self.region.update("train-now", self._now())))

    async def read(self) -> None:
        self._attempts = await self.history.attempts()
        if self._games_are_stale:
            self._games_are_stale = False
            self._miner.refresh()
            # This reads every game, so it is done only on opening, and not after each lesson.
            self.run(self._offer.look())

    def contents(self) -> Content:
        t = self.t
        self._progress = Progress(self._attempts, self._miner.games)
        imported = switch(
            t("train.imported"),
            t("train.imported.note"),
            self._settings.train_imported,
            self._include_imported,
        )
        return h(
            "div.train-columns",
            h(
                "div.stack",
                h("div.levels", self._now(), id="train-now"),
                h("div.stack", self._advice(), id="train-advice"),
                self._offer.part(),
                section(t("train.course"), h("ol.course", map(self._lesson, TOPICS))),
            ),
            section(
                t("train.progress"),
                h("div.stack", self._table(), id="train-table"),
                h("div.stack", self._over_time(), id="train-charts"),
                imported,
            ),
        )

    def _came_back(self) -> None:
        if self.dialogs.is_on_top(self):
            self.reload()

    def _note_new_games(self) -> None:
        self._games_are_stale = True

    def _read_everything(self) -> None:
        self._note_new_games()
        self.reload()

    def _include_imported(self, on: bool) -> None:
        self._settings.set("train_imported", on)
        self._miner.refresh()

    def _draw_findings(self) -> None:
        if self.dialogs.is_on_top(self):
            self._progress = Progress(self._attempts, self._miner.games)
            self.region.update("train-now", self._now())
            self.region.update("train-advice", self._advice())
            self.region.update("train-table", self._table())
            # Drawing a list of choices again would close it.
            if not self.element.querySelector("select:focus"):
                self.region.update("train-charts", self._over_time())

    def _now(self) -> Content:
        t, go, attempts = self.t, self.go, self._attempts
        today = len(daily_attempts(attempts, date_now(self._time)))
        state = "done" if today >= ROUND else "begun" if today else "note"
        best, pending = best_score(attempts), len(pending_drills(self._miner.games, attempts))
        timed = f"{t('train.timed.note')} {t('drill.best', score=best)}" if best else None
        own = t("train.own.count", count=pending) if pending else t("train.own.none")
        ways = [
            (
                "daily",
                "target",
                t(f"train.daily.{state}", done=today, total=ROUND),
                go.todays_training,
            ),
            ("timed", "clock", timed or t("train.timed.note"), go.timed_run),
            ("practice", "history", own, go.own_drills),
        ]
        return [
            h(
                "button.level",
                icon(symbol),
                caption(t(f"train.{mode}"), note),
                id=f"train-{mode}",
                disabled=mode == "practice" and not pending,
                on_click=start,
            )
            for mode, symbol, note, start in ways
        ]

    def _advice(self) -> Content:
        t, go = self.t, self.go
        topic, sentences = self._progress.suggestion(self.locale.percent)
        return (
            h(
                "div.offer",
                h("h3", t("train.next")),
                h("p", " ".join(map(t.say, sentences))),
                actions(
                    button(t("train.open_lesson"), partial(go.lesson, topic), "primary"),
                    button(t("train.practise"), partial(go.practice, topic)),
                ),
            ),
            self._progress.loses_to_forced_guesses
            and h(
                "div.offer", h("p", t("train.no_guess")), button(t("train.levels"), self._levels)
            ),
        )

    def _levels(self) -> None:
        self.dialogs.close_all()
        self.go.levels()

    def _lesson(self, topic: str) -> Content:
        t, progress = self.t, self._progress
        steps, is_learnt = progress.lesson_steps[topic], progress.has_learnt(topic)
        if is_learnt:
            state: Content = icon("check"), h("span.unseen", t("train.learnt"))
        else:
            state = bool(steps) and h("small", f"{steps}/{len(LESSON_SETTINGS)}")
        label = h("span", t.say(name_in_words(topic)))
        return h("li", h("button.level", label, state, on_click=partial(self.go.lesson, topic)))

    def _table(self) -> Content:
        t, waiting = self.t, self._miner.waiting
        return (
            topic_table(self.locale, self._progress),
            bool(waiting) and h("p.note", t("train.mining", count=waiting)),
        )

    def _over_time(self) -> Content:
        def choose(topic: str) -> None:
            self._charted = topic
            self.region.update("train-charts", self._over_time())

        t, progress = self.t, self._progress
        shown = self._charted or progress.suggestion(self.locale.percent).topic
        names = {topic: t.say(name_in_words(topic)) for topic in TOPICS}
        return (
            select(t("train.over_time"), names, shown, choose),
            h("div.charts", topic_charts(self.locale, progress, shown)),
        )


def build(app: App) -> TrainScreen:
    parts = app.parts
    return TrainScreen(app.go, app.trainer, app.sync, parts.adoption(), parts.settings)

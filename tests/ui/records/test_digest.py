"""The digest gives what the facts give, and reads no more of a long history than of a short one."""

import asyncio
import tracemalloc
from contextlib import closing
from datetime import datetime, timedelta, timezone
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from engine.slices import finish
from tests.ui.fakes import BEGINNER, Device, Tab, in_loop, in_skipping_loop, settle
from tests.ui.logs import LOG
from ui.game import keys
from ui.game.replacements import Replacement
from ui.kit.storage import describe_change, under
from ui.kit.tasks import Job
from ui.records import ledger
from ui.records.digest import folding, keeper
from ui.records.digest.digest import KEY
from ui.records.owners import Owners
from ui.records.record import GUEST, OWN, record_of
from ui.records.shelf import parsed
from ui.records.statistics import CAUSES, MOST_COLUMNS, Series, Summary

MODEL = record_of("", LOG, mode="expert", source="random", player=GUEST, ended=0)
PLAYERS = (GUEST, "ada")
KINDS = {
    "random": {},
    "beginner": {"mode": "beginner"},
    "link": {"source": "link"},
    "daily": {"source": "daily", "mode": "daily", "day": "2027-01-15", "ended_on": "2027-01-15"},
    "old daily": {"source": "daily", "mode": "daily", "day": "2027-01-15", "version": 1},
    "imported": {"source": "imported", "mode": "imported", "name": "kamil"},
}
# Most facts come from this release, as only those can extend a digest rather than end it.
ROUTES = st.sampled_from(["this tab"] * 12 + ["other tab", "sync"] * 3 + ["old tab", "unheard"])
SELDOM = st.sampled_from([False] * 7 + [True])
# How many games ago something was.
AGES = st.sampled_from([0, 0, 0, 0, 1, 2, 5, 20])


def from_scratch(facts, player, time):
    """Every summary, and the finished games, with no digest."""
    records = {key: parsed(text) for key, text in sorted(under(facts, keys.RECORDS).items())}
    owners, readable = Owners(facts), [*filter(None, records.values())]
    games = finish(ledger.finished_games(readable, facts, owners, player, time))
    abandoned = finish(ledger.abandoned_games(records, facts, owners, player))
    turns = [(game.ended, game) for game in games] + [(game.at, game) for game in abandoned]
    summaries = {}
    for _, game in sorted(turns, key=lambda turn: turn[0]):
        if isinstance(game, Replacement):
            summaries.setdefault((OWN, game.mode), Summary()).add_abandoned(game)
        elif game.kind.from_file:
            summaries.setdefault((game.played_by, game.level), Summary()).add_imported(game)
        elif game.counts:
            cause = facts.get(keys.judgement_key(game.id))
            summaries.setdefault((OWN, game.mode), Summary()).add_own(game, cause)
    return {whose: summary.to_fields() for whose, summary in summaries.items()}, games


def fields_of(digest):
    return {
        (name, mode): digest.summary(name, mode).to_fields()
        for name in digest.names
        for mode in digest.modes(name)
    }


class Digesting(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.device = asyncio.new_event_loop(), Device()
        self.time = self.device.time
        self.tabs, self.player = [Tab(self.device), Tab(self.device)], GUEST
        self.games, self.undoable, self.numbers = [], [], iter(range(10_000))
        # Facts are stored that no open tab has been told of.
        self.unheard = False

    def run(self, work):
        result = self.loop.run_until_complete(work)
        self.loop.run_until_complete(settle())
        return result

    def put(self, facts, route):
        async def store():
            if route == "sync":
                await self.tabs[0].store.bring_in(facts, marked=False)
            elif route in ("this tab", "other tab"):
                tab = self.tabs[route == "other tab"]
                (tab.history.accept if under(facts, keys.HANDOVERS) else tab.store.write)(facts)
            else:
                self.device.values |= facts
                self.unheard |= route == "unheard"
                for tab in self.tabs if route == "old tab" else ():
                    for prefix in describe_change(facts):
                        tab.database.changed_elsewhere.emit(prefix)

        self.run(store())

    def moment(self, age):
        self.time.wait(1000)
        return self.time.wall() - 1000 * age

    def earlier(self, age):
        return self.games[max(0, len(self.games) - 1 - age)]

    def new_game(self, kind, board, age):
        return MODEL._replace(
            id=f"{next(self.numbers):04}",
            ended=self.moment(age),
            # A daily board is never dealt as a random one.
            board_hash=board.upper() if "daily" in kind else board,
            player=self.player,
            **KINDS[kind],
        )

    def end(self, game, time_ms, route):
        game = game._replace(outcome="won" if time_ms % 3 else "lost", time_ms=time_ms)
        game = game.named_by_content()
        self.games.append(game)
        self.put({game.key: game.to_json(), keys.log_key(game.id): "a log"}, route)
        if route == "this tab" and not self.unheard and game.player == self.player:
            self.check_result(game)

    def check_result(self, game):
        result = self.run(self.tabs[0].history.result_of(game))
        games = from_scratch(self.device.values, self.player, self.time)[1]
        counted = next((each for each in games if each.ending == game.ending), game)
        others = [g.time_ms for g in games if g.timed and g.mode == game.mode and g is not counted]
        if game.timed or game.day:
            best = min(others, default=None)
            assert result == (counted, best, counted.timed and counted.time_ms < (best or 1e9))

    @rule(
        kind=st.sampled_from([*KINDS]),
        board=st.sampled_from("abc"),
        times=st.lists(st.integers(1, 60), min_size=1, max_size=4),
        late=SELDOM,
        route=ROUTES,
    )
    def play(self, kind, board, times, late, route):
        for time_ms in times:
            game = self.new_game(kind, board, 8 if late else 0)
            if kind in ("link", "daily"):
                self.put(
                    {keys.try_key(game.board_hash, game.id, game.ended - 1): game.player}, route
                )
            self.end(game, time_ms, route)

    @rule(kind=st.sampled_from(["random", "daily"]), board=st.sampled_from("abc"), route=ROUTES)
    def give_up(self, kind, board, route):
        game = self.new_game(kind, board, 0)
        given_up = Replacement(game.ended, {"tab": 0}, game.mode, game.player, True, True, True)
        key = keys.replacement_folder(game.mode, game.id) + "mark"
        self.games.append(game)
        self.undoable.append(key)
        self.put(
            {key: given_up._replace(daily_board=game.day and game.board_hash).to_json()}, route
        )

    @precondition(lambda self: self.games)
    @rule(age=AGES, time_ms=st.integers(1, 60), route=ROUTES)
    def end_an_earlier_game(self, age, time_ms, route):
        self.end(self.earlier(age)._replace(ended=self.moment(0)), time_ms, route)

    @precondition(lambda self: self.games)
    @rule(age=st.integers(0, 12), cause=st.sampled_from(CAUSES), route=ROUTES)
    def judge(self, age, cause, route):
        if (key := keys.judgement_key(self.earlier(age).id)) not in self.device.values:
            self.put({key: cause}, route)

    @precondition(lambda self: self.games)
    @rule(age=AGES, route=ROUTES)
    def delete(self, age, route):
        key = keys.deletion_folder(self.earlier(age).game_id) + str(next(self.numbers))
        self.undoable.append(key)
        self.put({key: self.player}, route)

    @precondition(lambda self: self.undoable)
    @rule(latest=st.booleans(), route=ROUTES)
    def undo(self, latest, route):
        self.put(keys.undoing([self.undoable.pop(-1 if latest else 0)]), route)

    @precondition(lambda self: self.games)
    @rule(age=st.integers(0, 8))
    def play_on_in_a_save_or_drop_it(self, age):
        game = self.earlier(age)
        key = keys.save_folder(game.mode, game.game_id) + "move/1/tab"
        if self.device.values.pop(key, None) is None:
            self.device.values[key] = "[]"

    @rule(board=st.sampled_from("abAB"), age=AGES, route=ROUTES)
    def see_a_board(self, board, age, route):
        self.put({keys.try_key(board, "watched", self.moment(age)): self.player}, route)

    @rule(
        event=st.sampled_from(["join", "sign in", "help", "damage", "stale", "travel", "junk"]),
        route=ROUTES,
    )
    def something_rare(self, event, route):
        other, values = PLAYERS[self.player == GUEST], self.device.values
        if event == "join":
            self.put(self.run(self.tabs[0].history.handover(self.player, other)), route)
        if event in ("join", "sign in"):
            self.player = self.tabs[0].history.player = self.tabs[1].history.player = other
        elif event == "help":
            self.put({keys.HELPED + "A": "true"}, route)
        elif event == "damage" and KEY in values:
            values[KEY] = values[KEY].replace("1", "2", 9)
        elif event == "stale":
            # A tab cleared the digest and its marks to make them again, and was then closed.
            self.run(self.tabs[1].store.write_cache({}, [keys.DIGESTS]))
        elif event == "travel":
            zone = timezone(timedelta(hours=next(self.numbers) % 2 * 20))
            self.time.day_of = lambda at: datetime.fromtimestamp(at / 1000, zone).date()
        elif event == "junk":
            self.put({f"{keys.RECORDS}expert/junk{next(self.numbers)}": "{"}, route)

    @rule()
    def reload(self):
        self.device.connections.clear()
        self.tabs, self.unheard = [Tab(self.device), Tab(self.device)], False
        for tab in self.tabs:
            tab.history.player = self.player

    @rule(seat=st.integers(0, 1), both=SELDOM)
    def open_statistics(self, seat, both):
        async def open_them():
            tabs = self.tabs if both else [self.tabs[seat]]
            return await asyncio.gather(*(tab.figures() for tab in tabs))

        expected = from_scratch(self.device.values, self.player, self.time)[0]
        assert all(fields_of(digest) == expected for digest in self.run(open_them()))

    @rule()
    def rest(self):
        self.run(self.tabs[0].history.digest.figures(self.player))

    def teardown(self):
        with closing(self.loop):
            self.open_statistics(0, False)


def test_the_digest_gives_what_the_facts_give():
    # With few games left out, a short run folds them in many times.
    with patch.object(folding, "LEFT_OUT", 2), patch.object(keeper, "_ENOUGH_MARKS", 3):
        chosen = settings(max_examples=100, stateful_step_count=40, phases=[Phase.generate])
        run_state_machine_as_test(Digesting, settings=chosen)


def long_history(count, **facts):
    games = (
        MODEL._replace(id=f"g{number:05}", ended=number, outcome="won", time_ms=90_000 - number)
        for number in range(count)
    )
    return {game.key: game._replace(**facts).to_json() for game in games}


async def win(tab, seconds=1):
    await tab.get_under_way(seconds)
    await tab.win()
    tab.platform.wait(1000)
    await tab.new_game()


@in_loop
async def test_after_a_load_a_win_and_statistics_read_no_more_of_a_longer_history():
    reads = []
    for count in (300, 1500):
        tab = await Device(values=long_history(count)).tab(BEGINNER)
        await tab.figures()
        tab = await tab.reload()
        for _ in range(25):
            await win(tab)
            await tab.figures()
        assert (await tab.summary()).played + (await tab.summary("beginner")).played == count + 25
        assert len(tab.device.stored(keys.DIGESTS)) < 35
        reads.append((tab.database.values_read, tab.database.keys_read))
    assert reads[0] == reads[1] and reads[0][1] == 0


@in_loop
async def test_looking_for_other_players_games_keeps_no_records_in_memory():
    tab = await Device(values=long_history(2000, player="ada")).tab(BEGINNER)
    await tab.history.owners()
    tracemalloc.start()
    try:
        assert await tab.history.games_of_others() == {"ada": 2000}
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 500_000


@in_loop
async def test_a_win_is_no_best_time_if_an_earlier_release_stored_a_better_one():
    tab = await Device(values=long_history(30, mode="beginner")).tab(BEGINNER)
    await tab.figures()
    better = MODEL._replace(id="a", mode="beginner", outcome="won", time_ms=5)
    tab.device.values[better.key] = better.to_json()
    tab = await tab.reload()
    await win(tab)
    assert tab.results[-1][1:] == (5, False)


@in_loop
async def test_old_losses_are_judged_though_the_digest_lists_only_a_few():
    tab = await Device().tab(BEGINNER)
    with patch.object(folding, "MOST_UNJUDGED", 2), patch.object(folding, "LEFT_OUT", 1):
        for _ in range(7):
            await tab.get_under_way()
            await tab.lose()
            await tab.new_game()
        figures = await tab.history.digest.afresh(GUEST)
        assert figures.summary(OWN, "beginner").losses["unknown"] == 7
        *_, figures = [newer async for newer in tab.judgements.catch_up(figures)]
    assert figures.summary(OWN, "beginner").losses["unknown"] == 0


@in_skipping_loop
async def test_a_missing_digest_is_made_between_games_and_never_during_one():
    device = Device(values=long_history(30))
    tab = await device.tab(BEGINNER)
    await tab.get_under_way()
    tab.keep_digest(Job())
    await asyncio.sleep(60)
    assert KEY not in device.values
    await tab.lose()
    await asyncio.sleep(5)
    assert KEY in device.values


@in_loop
async def test_storage_that_refuses_the_digest_costs_only_time():
    tab = await Device(values=long_history(30)).tab()
    tab.database.writes_fail = True
    assert (await tab.summary()).played == 30 and not tab.store.busy


@pytest.mark.parametrize("count", [MOST_COLUMNS, MOST_COLUMNS + 1, 5000])
def test_a_series_has_few_columns_that_each_stand_for_their_games(count):
    values, series = [number * 7919 % 1000 for number in range(count)], Series()
    for number, value in enumerate(values):
        series.add(value, number)
    runs = [values[start : start + series.width] for start in range(0, count, series.width)]
    assert (series.lows, series.highs) == ([*map(min, runs)], [*map(max, runs)])
    assert MOST_COLUMNS // 2 < len(series.trend) <= MOST_COLUMNS
    assert (series.first, series.last) == (0, count - 1)

"""Two devices with two tabs each and one account, doing anything in any order, against a model."""

import sys
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from engine import Spec
from tests.ui.fakes import Device, SkippingLoop, WrongClock, settle
from tests.ui.model import (
    DEPTH,
    Began,
    BroughtBack,
    Deleted,
    Ended,
    Figures,
    GaveUp,
    figures,
    has_tried,
    of_type,
)
from tests.ui.stored_events import read_afresh, stored_among
from tests.ui.wire import Wire, wait
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.records.record import OWN, board_hash
from ui.storage.database import StorageError
from ui.storage.players import GUEST

SMALL = Spec(8, 8, 16)
SETUPS = [
    Setup(SMALL),
    Setup(Spec(9, 8, 18)),
    Setup(SMALL, "link", bytes(32), start=(4, 4)),
    daily_setup("2027-01-15"),
]
MODES = {setup.mode for setup in SETUPS}
# Mostly the same few tabs, so that a run builds on its own steps.
SEATS = st.sampled_from([0, 0, 0, 1, 2, 2, 3])
NAMES = (f"Player {number}" for number in count())


def made(move_parts):
    """Each move with its index. The same one is one move, whichever tabs made it."""
    return frozenset((part.split("/")[1], text) for part, text in move_parts.items())


class Seat:
    """A tab, with the events that it alone knows of because it could not store them."""

    def __init__(self, device, known, wire):
        self.device, self.known, self.unstored = device, known, set()
        self.wire = wire
        self.tab, self.finished_here = None, set()
        self.has_failed = False

    async def open(self):
        first_load = partial(self.device.tab, SETUPS[0], self.wire.server())
        self.tab = await (self.tab.reload() if self.tab else first_load())
        self.unstored = set()
        self.tab.session.finished.connect(self._finished)
        self.tab.session.moved.connect(lambda *_: self.began(self.tab.play))
        if self.tab.play.over:
            self._finished(self.tab.play)

    def began(self, play):
        if play.setup.day:
            self.unstored.add(Began(play.id, board_hash(play.game.board)))

    def is_second_try(self, play):
        """A tab knows of the tries in storage, unless some tab could not store or read them."""
        board = board_hash(play.game.board)
        noticed = bool(play.setup.day and self.tab.recorder._tries.others(board, play.id))
        assert self.has_failed or noticed == has_tried(self.known | self.unstored, board, play.id)
        return noticed

    def gives_up(self, play):
        if play.status == "playing" and play.own_moves:
            self.began(play)
        if not play.well_under_way or play.origin.continued:
            return None
        facts = play.setup.mode, play.setup.source, made(self.tab.saves.move_parts(play))
        event = GaveUp(self.device.time.wall(), play.id, *facts, self.is_second_try(play))
        self.unstored.add(event)
        return event

    def _finished(self, play):
        facts = (
            play.setup.mode,
            play.setup.source,
            play.moves[-1].t + 30_000 * play.mines_hit,
            tuple(play.moves),
            play.status == "won" and not play.mines_hit,
        )
        at = play.ended or self.device.time.wall()
        self.finished_here.add(play.id)
        # A finished game is never at the mercy of a write.
        untimed = play.assisted or play.origin.pieced_together
        self.known.add(
            Ended(at, play.id, *facts, untimed, play.origin.continued, self.is_second_try(play))
        )
        self.began(play)


class TwoDevices(RuleBasedStateMachine):
    def __init__(self, wire):
        super().__init__()
        self.loop, self.wire, self.player = SkippingLoop(), wire, GUEST
        # The events that the server's copy is sure to have.
        self.on_server = set()
        first = Device()
        # The server is shared by every run, so no two may make the same keys.
        self.name = first.time.salt = next(NAMES)
        self.time, self.devices = (
            first.time,
            {first: set(), Device(WrongClock(first.time, -300_001)): set()},
        )
        self.seats = [Seat(*device, wire) for device in self.devices.items() for _ in range(2)]
        self.backups, self.happened = [], set()
        self.stored_games = {device: {} for device in self.devices}
        for seat in self.seats:
            self.run(seat.open())

    def run(self, action):
        async def to_rest():
            self.time.wait(1000)
            result = await action
            await settle()
            for seat in self.seats:
                if seat.tab and not seat.tab.players.busy:
                    seat.known |= seat.unstored
                    seat.unstored = set()
            self.note_what_sync_brought()
            return result

        return self.loop.run_until_complete(to_rest())

    def note_what_sync_brought(self):
        """A sync that is cut off may have brought any of the events, but never anything else."""
        if self.player != GUEST:
            for seat in self.seats:
                self.happened |= seat.known | seat.unstored
            for device, known in self.devices.items():
                known |= stored_among(self.happened - known, device.facts)

    @initialize(setup=st.sampled_from(SETUPS), signed_in=st.booleans())
    def begin_at_one_level(self, setup, signed_in):
        for seat in self.seats:
            self.run(seat.tab.go_to(setup))
        if signed_in:
            self.join_and_add_the_other_device()

    @precondition(lambda self: self.player == GUEST)
    @rule()
    def join_and_add_the_other_device(self):
        async def action(first, second):
            await first.entrance().join(self.name, "UTC")
            await second.entrance().use_code(
                (await first.account.call("POST", "me/pairing"))["code"]
            )
            for seat in self.seats:
                seat.tab.account.reload()
            await second.handover.move(second.players.of(GUEST), second.players.current)
            self.player = first.account.player

        for seat in range(len(self.seats)):
            self.mend_storage(seat)
        self.run(action(self.seats[0].tab, self.seats[2].tab))

    @precondition(lambda self: self.player != GUEST)
    @rule(
        seats=st.lists(SEATS, min_size=1, max_size=3, unique=True),
        fault=st.sampled_from([None, "drop", "lose"]),
        spared=st.integers(0, 3),
    )
    def sync(self, seats, fault, spared):
        """Some tabs sync at once. After a few calls, requests or replies may go missing."""

        async def action():
            for tab in tabs:
                tab.connection.set_visible(False)
                tab.sync.now()
            # A tab checks again when it hears that another has sent something.
            await wait(5)

        tabs, before = [self.seats[seat].tab for seat in seats], set(self.on_server)
        sent = [
            stored_among(self.seats[seat].known, self.seats[seat].device.facts) for seat in seats
        ]
        if fault:
            setattr(self.wire, fault, ("",))
        self.wire.spared = spared
        self.run(action())
        self.wire.drop = self.wire.lose = ()
        for seat, tab, events in zip(seats, tabs, sent, strict=True):
            if tab.sync.status == "done":
                assert before <= self.seats[seat].known
                self.on_server |= events
            else:
                assert fault or tab.database.reads_fail or tab.database.writes_fail

    @precondition(lambda self: self.player != GUEST)
    @rule(seat=SEATS)
    def erase_the_server_s_copy(self, seat):
        for on in (False, True):
            self.run(self.seats[seat].tab.account.switch_sync(on))
        self.on_server = set()

    @rule(seat=SEATS, choice=st.integers(0, 5))
    def delete_a_game(self, seat, choice):
        async def action(seat, history):
            if not seat.tab.database.reads_fail and (records := await history.records()):
                record = records[choice % len(records)]
                await history.delete(record)
                seat.known.add(Deleted(record.game_id))

        self.run(action(self.seats[seat], self.seats[seat].tab.history))

    @rule(seat=SEATS, flags=st.integers(0, 5), then=st.sampled_from([None, None, "win", "lose"]))
    def play(self, seat, flags, then):
        async def action(tab):
            tab.session.resume()
            if tab.play.over:
                await tab.new_game()
            if tab.play.game is None:
                tab.act("tap")
            if tab.play.status == "playing":
                tab.flag(flags)
                if then == "win" or (then == "lose" and tab.mines):
                    await getattr(tab, then)()

        self.run(action(self.seats[seat].tab))

    @rule(seat=SEATS)
    def take_help(self, seat):
        async def action(seat, play):
            if play.status == "playing" and not play.assisted:
                seat.began(play)
            seat.tab.session.assist()

        self.run(action(self.seats[seat], self.seats[seat].tab.play))

    @rule(seat=SEATS)
    def take_back(self, seat):
        async def action(seat):
            if seat.tab.play.status == "lost":
                seat.tab.switcher.take_back()
                seat.began(seat.tab.play)

        self.run(action(self.seats[seat]))

    @rule(seat=SEATS, undo=st.booleans())
    def new_game(self, seat, undo):
        async def action(seat, old):
            gave_up = seat.gives_up(old)
            offered = old.well_under_way
            await seat.tab.new_game()
            if undo and offered:
                self.time.wait(1000)
                if seat.tab.play.setup.slot == old.setup.slot:
                    seat.gives_up(seat.tab.play)
                seat.tab.switcher.undo_new_game()
                assert seat.tab.play is old
                seat.unstored |= {BroughtBack(gave_up)} if gave_up else set()

        seat = self.seats[seat]
        # With another giving-up in force, an undo depends on whether this tab has heard of it.
        events = seat.known | seat.unstored
        undo &= all(event.game != seat.tab.play.id for event in of_type(events, GaveUp))
        self.run(action(seat, seat.tab.play))

    @rule(seat=SEATS, choice=st.integers(0, 5))
    def pick_a_saved_game(self, seat, choice):
        async def action(seat, tab):
            if tab.database.reads_fail or not (saves := await tab.saves.to_go_back_to(tab.play)):
                return
            save, old = saves[choice % len(saves)], tab.play
            if save.replacements and old.setup.slot == save.slot:
                seat.gives_up(old)
            await tab.switcher.bring_back(save.setup, save.id)
            assert tab.play.id == save.id
            seat.unstored |= {
                BroughtBack(event)
                for event in of_type(seat.known | seat.unstored, GaveUp)
                if event.game == save.id and event.moves >= made(save.moves)
            }

        self.run(action(self.seats[seat], self.seats[seat].tab))

    @rule(seat=SEATS, setup=st.sampled_from(SETUPS))
    def change_level(self, seat, setup):
        self.run(self.seats[seat].tab.go_to(setup))

    @rule(seat=SEATS)
    def reload(self, seat):
        seat = self.seats[seat]
        if not seat.tab.database.writes_fail:
            seat.known |= seat.unstored
        self.run(seat.open())

    @rule(seat=SEATS, fault=st.sampled_from(["reads_fail", "writes_fail", "closed"]))
    def break_storage(self, seat, fault):
        setattr(self.seats[seat].tab.database, fault, True)
        for each in self.seats:
            each.has_failed = True

    @rule(seat=SEATS)
    def mend_storage(self, seat):
        async def action(tab):
            tab.database.reads_fail = tab.database.writes_fail = False
            tab.players.retry()

        self.run(action(self.seats[seat].tab))

    @rule(seat=SEATS, taker=SEATS, age=st.integers(0, 3))
    def back_up_and_import(self, seat, taker, age):
        """The backup that is imported is this one, or one made earlier on either device."""
        seat, taker = self.seats[seat], self.seats[taker]
        try:
            content = self.run(seat.tab.back_up())
        except StorageError:
            assert seat.tab.database.reads_fail
        else:
            events = seat.known | seat.unstored
            # What only the other tab holds in memory is not in this tab's backup.
            rescuable = {event for event in events if type(event) in (Ended, Deleted)}
            facts = self.run(seat.tab.store.read(""))
            events -= rescuable - stored_among(rescuable, facts)
            self.backups.append((content, events))
        if self.backups:
            self.take_in(taker, *self.backups[-1 - age % len(self.backups)])

    def take_in(self, seat, content, events):
        database = seat.tab.database
        try:
            complete = self.run(seat.tab.restore(content)).complete
        except StorageError:
            assert database.reads_fail
        else:
            assert complete or database.writes_fail
            if complete:
                # With writes failing, it is complete only if this tab held all of it already.
                (seat.unstored if seat.tab.store.busy else seat.known).update(events - seat.known)

    @invariant()
    def no_finished_game_is_lost_changed_or_counted_twice(self):
        for device, known in self.devices.items():
            games = device.stored("game/") | device.stored("log/")
            assert self.stored_games[device].items() <= games.items()
            self.stored_games[device] = games

            statistics, endings = self.loop.run_until_complete(read_afresh(device, self.player))
            assert endings == Counter(
                {(e.game, e.moves) for e in of_type(known, Ended) if Deleted(e.game) not in known}
            )

            moves = {}
            for key, text in device.stored("save/").items():
                if "/move/" in key:
                    moves.setdefault(key.split("/")[2], set()).add((key.split("/")[4], text))
            for mode in MODES:
                assert Figures.of(statistics.summary(OWN, mode)) == figures(known, mode, moves)

    @invariant()
    def a_tab_sees_its_own_finished_games_whatever_storage_refuses(self):
        for seat in self.seats:
            if not (seat.tab.database.reads_fail or seat.tab.database.closed):
                records = self.loop.run_until_complete(seat.tab.history.records())
                deleted = {event.game for event in of_type(seat.known, Deleted)}
                assert seat.finished_here - deleted <= {record.game_id for record in records}

    def teardown(self):
        with closing(self.loop):
            if self.player != GUEST and sys.exception() is None:
                self.in_the_end_both_devices_know_everything()

    def in_the_end_both_devices_know_everything(self):
        for seat in range(len(self.seats)):
            self.mend_storage(seat)
        # The first sync may find the copy erased, and the other device then sends it again.
        for seat in (0, 2, 0):
            self.sync([seat], None, 0)
        one, other = (stored_among(known, device.facts) for device, known in self.devices.items())
        assert one == other
        self.no_finished_game_is_lost_changed_or_counted_twice()


def test_two_devices(start_app, database_url):
    wire = Wire(start_app(rate_limits="off"))
    runs = DEPTH * (40 if database_url.startswith("sqlite") else 8)
    # Shrinking a failure takes longer than a test is allowed.
    chosen = settings(max_examples=runs, stateful_step_count=50, phases=[Phase.generate])
    run_state_machine_as_test(partial(TwoDevices, wire), settings=chosen)

"""An account as it meets other tabs, other devices, moderators and lost replies."""

import asyncio

import pytest

from server.moderation.operator import set_moderator
from tests.server.clients import Caller, Player, ok
from tests.ui.fakes import EXPERT, Device, in_skipping_loop, settle
from tests.ui.online.sync.test_sync import count, play, second_device
from tests.ui.wire import joined, online, wait
from ui.online.api import ApiError
from ui.online.entrance import KeyInUseError
from ui.online.key_slot import KEY
from ui.online.verdicts import standing
from ui.records.merging.adoption import Unseen


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def moderator(wire):
    player = Player(wire.http, "Mod")
    set_moderator(wire.http.app.state.services.database, "Mod", True, 0)
    return player


def said(answer):
    told = standing(answer, str)
    return [message.key.removeprefix("verdict.") for message in (*told.summary, *told.events)]


@pytest.mark.parametrize("cause", ["deleted elsewhere", "rotated elsewhere", "a lost reply"])
@in_skipping_loop
async def test_a_dead_key_is_told_of_and_its_games_can_be_kept_as_a_guest_s(wire, cause):
    tab = await joined(wire)
    await play(tab)
    await wait(5)
    other = await second_device(tab, wire)
    if cause == "a lost reply":
        wire.lose = ("/me",)
        with pytest.raises(ApiError):
            await tab.account.delete()
        wire.lose = ()
    else:
        await (other.account.delete() if "deleted" in cause else other.account.rotate_key())
        assert other.notices == []
    await wait(30)
    assert tab.notices == ["refusal.unauthorized"] and await count(tab) == 1

    wire.drop = ("",)
    tab = await tab.reload()
    assert not tab.account.active and not tab.connection.referee.ranks(EXPERT)
    await tab.account.leave_as_guest()
    assert tab.account.key is None and await count(tab) == 1


@in_skipping_loop
async def test_games_kept_as_a_guest_s_are_the_account_s_again_when_it_signs_back_in(wire):
    tab = await online(Device(), wire)
    await play(tab)
    await tab.entrance().join("Ada", "UTC")
    await play(tab)
    await wait(5)
    other = await second_device(tab, wire)
    await other.account.rotate_key()
    await tab.account.leave_as_guest()
    await tab.entrance().use_key(other.account.key)
    await wait(30)
    assert await count(tab) == await count(other) == len(tab.device.stored("game/")) == 2
    assert await tab.adoption().unseen() == Unseen()


@in_skipping_loop
async def test_games_of_an_account_that_is_deleted_after_signing_out_can_be_adopted(wire):
    tab = await joined(wire)
    await play(tab)
    elsewhere = Caller(wire.http, tab.account.key)
    tab.account.sign_out()
    assert await tab.adoption().unseen() == Unseen(locked=1)
    elsewhere.send("DELETE", "/me")
    await tab.adoption().adopt()
    assert await count(tab) == 1


@in_skipping_loop
async def test_one_s_own_rotation_is_never_taken_for_a_dead_key_in_another_tab(wire):
    tab = await joined(wire)
    beside = await online(tab.device, wire)
    await asyncio.gather(tab.account.rotate_key(), beside.account.refresh())
    beside.account.reload()
    await settle()
    assert beside.account.active and beside.account.key == tab.account.key
    assert tab.notices == beside.notices == []


@pytest.mark.parametrize("at_once", [False, True])
@in_skipping_loop
async def test_a_key_is_never_replaced_without_asking(wire, at_once):
    device = Device()
    one, two = await online(device, wire), await online(device, wire)
    entrance = two.entrance()
    joining = [one.entrance().join("Ada", "UTC"), entrance.join("Bo", "UTC")]
    with pytest.raises(KeyInUseError):
        if at_once:
            await asyncio.gather(*joining)
        else:
            [await step for step in joining]
    assert Caller(wire.http, device.preferences[KEY]).get("/me").json()["name"] == "Ada"
    entrance.allow_replacing()
    await entrance.join("Bo", "UTC")
    assert two.account.profile["name"] == "Bo"
    await settle()


@pytest.mark.parametrize("way", ["a name", "a code"])
@in_skipping_loop
async def test_a_lost_reply_and_a_reload_do_not_cost_the_way_in(wire, way):
    code = ok(Player(wire.http, "Bo").post("/me/pairing"), 201)["code"]

    async def enter(tab, spelling):
        if way == "a name":
            await tab.entrance().join(spelling("Ada "), "UTC")
        else:
            await tab.entrance().owner_of(spelling(code))
            await tab.entrance().use_code(spelling(code))

    tab = await online(Device(), wire)
    wire.lose = ("/players", "/claim")
    with pytest.raises(ApiError):
        await enter(tab, str)
    wire.lose, tab = (), await tab.reload()
    await enter(tab, str.lower)
    assert tab.account.active

    # The next person at this device cannot get in by typing the same.
    tab.account.sign_out()
    with pytest.raises(ApiError, match=r"name_taken|wrong_code"):
        await enter(tab, str)


@in_skipping_loop
async def test_signing_out_takes_a_ranked_game_off_the_screen_and_hides_that_account_s_results(
    wire,
):
    tab = await joined(wire)
    key, outbox = tab.account.key, tab.connection.outbox
    await play(tab, "lose", EXPERT)
    await tab.new_game()
    await tab.get_under_way()
    assert tab.play.kind.refereed and len(outbox.waiting) == 1
    tab.account.sign_out()
    assert tab.play.status == "ready"

    await tab.entrance().join("Bo", "UTC")
    [adas] = wire.courier.results
    wire.courier.answers.append({**adas, "id": "other", "seen": False, "error": "too_fast"})
    outbox.refresh()
    await settle()
    assert outbox.waiting == outbox.answers == [] and not wire.courier.answers[0]["seen"]
    tab.account.sign_out()
    await tab.entrance().use_key(key)
    await settle()
    assert len(outbox.waiting) == len(outbox.answers) == 1 and tab.play.kind.refereed


@in_skipping_loop
async def test_an_answer_brings_the_profile_up_to_date(wire):
    tab = await joined(wire)
    await play(tab, "lose", EXPERT)
    entry = wire.courier.results.pop()
    headers = {"Authorization": f"Bearer {entry['ticket']}"}
    verdict = ok(wire.http.post(entry["url"], content=entry["body"], headers=headers))
    wire.courier.answers.append({**entry, "seen": False, "verdict": verdict})
    tab.connection.outbox.refresh()
    await settle()
    assert tab.account.profile["games_played"] == 1


@in_skipping_loop
async def test_a_banned_player_s_next_board_is_unranked_before_it_is_touched(wire, moderator):
    tab = await joined(wire)
    await play(tab, "lose", EXPERT)
    ok(moderator.post(f"/admin/players/{tab.account.player}/ban"))
    await tab.new_game()
    assert not tab.connection.referee.ranks(EXPERT) and tab.notices == ["refusal.banned"]
    ok(moderator.post(f"/admin/players/{tab.account.player}/unban"))
    await wait(25)
    assert tab.connection.referee.ranks(EXPERT)


@in_skipping_loop
async def test_a_held_time_says_what_became_of_it(start_app, wire, moderator, clock):
    ada = Player(start_app(hold_under_ms="99000,0,0"), "Ada", clock)
    verdict = ada.win()
    answer = {"id": verdict["game_id"], "verdict": verdict, "seen": True, "attempts": 0}
    wire.courier.answers.append(answer := answer | {"game": {"won": True, "player": ada.id}})
    tab, news = await online(Device(), wire, ada.credential), []
    tab.connection.outbox.answered.connect(news.extend)
    assert said(answer) == ["verified", "status.held", "xp"]

    ok(moderator.post(f"/admin/scores/{answer['id']}/approve"))
    await wait(60)
    assert [said(entry) for entry in news] == [["verified", "status.listed", "xp"]]
    assert standing(answer, str).details == []
    ok(moderator.post(f"/admin/scores/{answer['id']}/remove"))
    await tab.connection.decisions.check()
    await settle()
    assert said(answer) == ["verified", "status.removed", "xp"] and len(news) == 2


def test_a_slower_win_and_a_late_one_claim_no_rank_of_their_own(wire, clock):
    ada = Player(wire.http, "Ada", clock)
    ada.win(8_000)
    slower = {"verdict": ada.win(9_000)}
    assert ("verdict.rank_of_best", {"rank": 1, "time": "8000"}) in standing(slower, str).summary
    game = ada.start()
    clock.now += 60_000
    late = {"verdict": ok(game.submit(game.winning_log(9_000)))}
    assert said(late)[:3] == ["verified", "not_timed", "xp"]

from tests.ui.fakes import in_loop, settle, started
from ui.game.feedback.game_notices import tell_of_game
from ui.kit.notices import Notices
from ui.kit.translation import Message


async def with_notices():
    (_, tab), notices = await started(), Notices()
    tell_of_game(notices, tab.session, tab.switcher, tab.switcher.undo_new_game)
    return tab, notices


@in_loop
async def test_undo_is_offered_for_a_replaced_game_until_the_next_is_well_under_way():
    tab, notices = await with_notices()
    first = await tab.get_under_way()
    await tab.new_game()
    assert notices.current.message.key == "notice.replaced"
    notices.act()
    await settle()
    assert tab.play.id == first.id and not notices.busy
    tab.platform.wait(60_000)
    await tab.new_game()
    assert notices.busy
    await tab.get_under_way()
    assert not notices.busy


@in_loop
async def test_a_notice_about_one_ranked_game_leaves_with_it():
    tab, notices = await with_notices()
    for key in ("ranked.no_pause", "ranked.no_retry", "ranked.auto_flag", "ranked.other_player"):
        tab.session.noticed.emit(Message(key))
    assert notices.current.message.key == "ranked.no_pause"
    await tab.new_game()
    assert notices.current.message.key == "ranked.other_player"

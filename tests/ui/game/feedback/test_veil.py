from itertools import count

import pytest

from engine import Spec
from tests.ui.fakes import Device, in_loop, settle, started
from ui.game.boards.setup import Setup
from ui.game.feedback.veil import veil_of


@in_loop
async def test_a_pause_veils_the_board_unless_a_screen_caused_it():
    _, tab = await started()
    session, veils = tab.session, []
    for step in (session.toggle_pause, session.resume, session.hidden, session.resume):
        step()
        veils.append(veil_of(session))
    session.screen(True)
    assert veils == ["paused", None, "paused", None] and veil_of(session) is None


@pytest.mark.parametrize(("ms_a_slice", "seen"), [(0, {None}), (100, {None, "dealing"})])
@in_loop
async def test_only_a_slow_deal_veils_the_board(ms_a_slice, seen):
    tab, veils = await Device().tab(Setup(Spec(9, 9, 30, no_guess=True))), set()
    tab.platform.steady = count(0, ms_a_slice).__next__
    tab.session.changed.connect(lambda: veils.add(veil_of(tab.session)))
    tab.act("open")
    await settle()
    assert veils == seen and veil_of(tab.session) is None

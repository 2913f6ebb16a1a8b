from engine import LEVELS
from tests.ui.fakes import in_loop, started
from ui.records.record import OWN
from ui.records.statistics.figures import Statistics
from ui.records.statistics.selection import Selection


@in_loop
async def test_an_archive_opens_on_a_level_that_it_has_and_the_player_s_own_mode_comes_back():
    _, tab = await started()
    await tab.win()
    [own] = await tab.history.records()
    imported = own._replace(source="imported", mode="imported", name="Cem")
    small = imported._replace(width=9, height=9, mines=10)
    chosen = Selection("daily")
    chosen.take(Statistics([own, imported, imported, small]))
    assert chosen.modes == [*LEVELS, "daily"] and chosen.summary().played == 0

    chosen.choose_player(*chosen.archives)
    assert chosen.modes == ["beginner", "expert"]
    assert (chosen.mode, chosen.summary().played) == ("expert", 2)
    chosen.choose_mode("beginner")
    chosen.choose_player(OWN)
    assert chosen.mode == "daily"

    chosen.choose_mode("beginner")
    chosen.choose_player(*chosen.archives)
    assert chosen.mode == "beginner"
    chosen.take(Statistics([own]))
    assert (chosen.player, chosen.archives) == (OWN, [])

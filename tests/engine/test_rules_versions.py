from dataclasses import replace

import pytest

from engine import LEVELS, RULES_VERSION, RULES_VERSIONS, RulesError, generate
from engine.generation import deal
from engine.solver import daily
from tests.engine.solver.support import drain
from tests.later_rules import LATER, add_later_rules

SEED = bytes(range(32))
SPECS = [LEVELS["expert"], replace(LEVELS["beginner"], no_guess=True)]


@pytest.mark.parametrize("spec", SPECS)
def test_each_version_deals_its_own_board(spec, monkeypatch):
    first = generate(spec, SEED, 3, 3, rules=1)
    add_later_rules(monkeypatch)
    assert {1, RULES_VERSION, LATER} <= set(RULES_VERSIONS)
    later = generate(spec, SEED, 3, 3, rules=LATER)
    assert later == generate(spec, SEED[::-1], 3, 3, rules=1) != first
    assert drain(deal(spec, SEED, 3, 3, rules=LATER))[1] == later
    assert generate(spec, SEED, 3, 3, rules=1) == first


@pytest.mark.parametrize("spec", SPECS)
def test_a_call_that_names_no_version_gets_version_1_for_ever(spec):
    first = generate(spec, SEED, 3, 3, rules=1)
    assert generate(spec, SEED, 3, 3) == drain(deal(spec, SEED, 3, 3))[1] == first


@pytest.mark.parametrize("rules", [0, LATER, "1", 1.0, True, None, [1]])
@pytest.mark.parametrize("dealer", [generate, deal])
def test_an_unknown_version_is_refused_at_once(dealer, rules):
    with pytest.raises(RulesError, match="rules version") as refused:
        dealer(SPECS[0], SEED, 3, 3, rules=rules)
    assert isinstance(refused.value, ValueError)


def test_the_daily_board_stays_under_version_1():
    day = daily("2027-01-31")
    assert day.rules == 1 and generate(*day) == generate(day.spec, day.seed, day.x, day.y, rules=1)

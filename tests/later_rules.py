"""A second rules version, as a later release would add one."""

from engine import generation

LATER = 2


def add_later_rules(monkeypatch):
    """It deals as version 1 does from the seed reversed, so its boards are others."""

    def deal_later(spec, seed, x, y):
        return generation.deal(spec, seed[::-1], x, y, rules=1)

    monkeypatch.setitem(generation._DEALERS, LATER, deal_later)

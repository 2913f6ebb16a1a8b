"""Figures as they are shown."""

import pytest

from ui.game.feedback.wording import shown_share


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (199 / 200, "99.5%"),
        (1 / 200, "0.5%"),
        (49_999 / 50_000, "> 99.9%"),
        (1 / 50_000, "< 0.1%"),
        (0.994, "99%"),
        (1.25, "125%"),
    ],
)
def test_rounding_never_claims_all_or_none(share, text):
    sign, shown, digits = shown_share(share, 0)
    assert f"{sign}{shown:.{digits}%}" == text

import pytest

from ui.kit.short_link import short_link


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("https://example.org/?daily=2027-01-31", "example.org/?daily=2027-01-31"),
        (f"http://localhost:8000/a/?race={'Qx' * 90}&x=1&y=2", "localhost:8000/a/?race=…"),
    ],
)
def test_a_link_is_shown_without_its_codes(link, shown):
    assert short_link(link) == shown

import sys

import pytest


@pytest.fixture(autouse=True)
def listener_errors(monkeypatch):
    """A signal reports a failing listener and goes on. A test fails for it, unless it clears it."""
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: errors.append(error))
    yield errors
    if errors:
        raise errors[0]

import sys

import pytest

from tests.ui.wire import Wire


@pytest.fixture
def wire(start_app):
    return Wire(start_app())


@pytest.fixture(autouse=True)
def listener_errors(monkeypatch):
    """A signal reports a failing listener and goes on. A test fails for it, unless it clears it."""
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: errors.append(error))
    yield errors
    if errors:
        raise errors[0]


@pytest.fixture(autouse=True)
def no_task_fails_unnoticed(caplog):
    """asyncio only logs the failure of a task that nothing waits for."""
    yield
    assert [
        entry.getMessage() for entry in caplog.get_records("call") if entry.name == "asyncio"
    ] == []

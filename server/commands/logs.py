"""The server's log, which no client can flood with warnings."""

import logging

_REPEAT_SECONDS = 60


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_WarnSeldom())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])


class _WarnSeldom(logging.Filter):
    """Lets each warning through once a minute. Errors always pass."""

    def __init__(self) -> None:
        super().__init__()
        self._written_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        source = record.pathname, record.lineno
        if abs(record.created - self._written_at.get(source, 0)) < _REPEAT_SECONDS:
            return False
        self._written_at[source] = record.created
        return True

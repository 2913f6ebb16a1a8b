"""Refusing a stored game that a later release dealt, as a host may go back to an earlier one."""

import logging

from engine import RULES_VERSIONS
from server.errors import ApiError

_log = logging.getLogger(__name__)


def require_known_rules(version: int) -> None:
    if version not in RULES_VERSIONS:
        _log.warning("A game has rules version %d, which needs a later release", version)
        message = f"This game has rules version {version}, which needs a later server. Try again."
        raise ApiError("unknown_rules", message)

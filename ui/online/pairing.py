"""What becomes of a code that signs another device in to this account."""

import asyncio
from contextlib import suppress
from typing import Any

from ui.online.account import Account
from ui.online.api import ApiError

_ASK_EVERY_SECONDS = 2


async def fate_of(offer: dict[str, Any], account: Account) -> str:
    """Wait until the code is `used`, or has `expired`, as it has if a newer one was made."""
    # The server says when it has run out. This count is for when it cannot be reached.
    for _ in range(offer["minutes"] * 60 // _ASK_EVERY_SECONDS):
        await asyncio.sleep(_ASK_EVERY_SECONDS)
        with suppress(ApiError):
            newest = await account.call("GET", "me/pairing")
            if newest["expires_at"] != offer["expires_at"]:
                break
            if newest["state"] != "waiting":
                return str(newest["state"])
    return "expired"

"""Which of the screens about the account the menu offers."""

from collections.abc import Iterator
from typing import Literal

from ui.online.account import Account
from ui.online.outbox import Outbox

AccountEntry = Literal["account", "join", "outbox", "admin"]


def account_entries(account: Account, outbox: Outbox) -> Iterator[AccountEntry]:
    yield "account" if account.key else "join"
    # Otherwise the way to it is under Account.
    if outbox.waiting or (outbox.answers and not account.key):
        yield "outbox"
    if account.profile and account.profile.get("moderator"):
        yield "admin"

"""Routes for one's own account."""

from pydantic import BaseModel, Field

from server.accounts import logins, players
from server.accounts.players import Account, Profile
from server.http.calls import AnyCall, SignedCall, new_router, run
from server.http.failures import RankedError, documented
from server.http.limits import limited

router = new_router("/api", "Players", documented(RankedError))


class Joining(BaseModel):
    name: str = Field(description="1 to 32 visible characters", examples=["Ada"])
    tz: str = Field("UTC", description="An IANA time zone", examples=["Europe/Istanbul"])


class Changes(BaseModel):
    name: str | None = None
    tz: str | None = None


class Rotation(BaseModel):
    key: str | None = Field(None, pattern="^[0-9a-f]{64}$", description="32 random bytes")


class Login(BaseModel):
    email: str = Field(examples=["ada@example.org"])
    password: str = Field(examples=["correct horse"])


@router.post("/players", status_code=201)
@limited(rate="account")
async def join(call: AnyCall, body: Joining) -> Account:
    """Make an account. The key is shown this once."""
    return await run(players.join, call, body.name, body.tz)


@router.post("/keys", status_code=201)
@limited(rate="account")
async def sign_in(call: AnyCall, body: Login) -> Account:
    """Exchange an email and password for one more key. Other keys go on working."""
    return await run(logins.sign_in, call, body.email, body.password, hashes_password=True)


@router.get("/me")
async def read_profile(call: SignedCall) -> Profile:
    return await run(players.me, call)


@router.patch("/me")
async def edit_profile(call: SignedCall, body: Changes) -> Profile:
    """Change the name, the time zone or both."""
    return await run(players.edit, call, body.name, body.tz)


@router.delete("/me", status_code=204)
async def delete_account(call: SignedCall) -> None:
    """Delete the account with all its games."""
    await run(players.delete_account, call)


@router.post("/me/key")
async def rotate_key(call: SignedCall, body: Rotation | None = None) -> Account:
    """Revoke every key and token, and get one new key. Tickets go on working."""
    return await run(players.rotate_key, call, body.key if body else None)


@router.put("/me/login")
@limited(rate="account")
async def set_login(call: SignedCall, body: Login) -> Profile:
    """Add or replace the account's email and password."""
    return await run(logins.set_login, call, body.email, body.password, hashes_password=True)

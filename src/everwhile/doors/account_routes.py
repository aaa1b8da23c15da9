"""Signing in and out over HTTP."""

from collections.abc import Callable
from typing import Any, TypedDict

from msgspec import Struct
from starlette.requests import Request

from everwhile.doors import calls
from everwhile.doors import http_replies as gives
from everwhile.doors.http_operations import ADMIN, CITIZEN, Operation
from everwhile.doors.http_wire import address_of
from everwhile.driver.running import RunningWorld


class LoginBody(calls.Credentials):
    code: str | None = None
    arrive: bool = True


class PassphraseBody(Struct):
    actor: str
    passphrase: str
    new_passphrase: str


class InvitationBody(Struct):
    name: str


class InvitationReply(TypedDict):
    ok: bool
    name: str
    code: str


def account_routes(running: RunningWorld, admin: Callable[[Request], None]) -> list[Operation]:
    stage = running.stage

    async def login(request: Request, body: LoginBody) -> Any:
        """Sign in, or claim a new name, and get a token that stands for the passphrase."""
        access = await body.sign_in(stage, request, body.code)
        name, familiar = access.name, access.familiar
        if body.arrive:
            fresh = await running.run(lambda: running.world.log_in(name, "http", familiar))
        else:  # the door where the token is first used counts the arrival
            fresh = await running.run(lambda: name not in running.world.state.roster.citizens)
        if access.token is None:
            token, expires = await stage.keeper.login_token(access)
        else:  # a token earns no other, or a stolen one would never expire
            token, expires = body.secret(request), access.token.expires
        signed = {"ok": True, "actor": name, "fresh": fresh, **calls.familiar_fields(access)}
        return {**signed, "token": token, "token_expires": expires}

    async def logout(request: Request, body: calls.Credentials) -> Any:
        """Revoke the token that this call carries."""
        access = stage.keeper.by_token(body.secret(request), body.actor)
        assert access.token is not None
        stage.keeper.revoke(access.token)
        return {"ok": True}

    async def passphrase(request: Request, body: PassphraseBody) -> Any:
        """Change your passphrase. All your tokens, familiars and sessions end."""
        access = await stage.accounts.change_passphrase(
            body.actor, body.passphrase, body.new_passphrase, address_of(request)
        )
        token, expires = await stage.keeper.login_token(access)
        signed = {"ok": True, "actor": access.name, "fresh": False}
        return {**signed, "token": token, "token_expires": expires}

    async def invite(_: Request, body: InvitationBody) -> Any:
        """Keep a name for a new player, and get the single-use code for their first login."""
        name, code = stage.accounts.invite(body.name)
        return {"ok": True, "name": name, "code": code}

    return [
        Operation("POST", "/v0/invitations", invite, InvitationReply, security=ADMIN, guard=admin),
        Operation("POST", "/v0/login", login, gives.LoginReply, security=CITIZEN),
        Operation("POST", "/v0/logout", logout, gives.Done, security=CITIZEN),
        Operation("POST", "/v0/passphrase", passphrase, gives.LoginReply),
    ]

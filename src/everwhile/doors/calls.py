"""The steps that a call takes whichever door it came by."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from starlette.requests import HTTPConnection

from everwhile import clear
from everwhile.doors.http_wire import address_of, bearer_of
from everwhile.driver.access import TOKEN_PREFIX, Access, is_token
from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.running import RunningWorld
from everwhile.driver.stage import Stage
from everwhile.kernel.problems import Problem
from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES

MAX_KEY_LENGTH = 128


class Credentials(Struct, kw_only=True):
    """A name and its passphrase, or a token: here, or in an `Authorization: Bearer` header."""

    actor: str = ""
    passphrase: str = ""
    token: str = ""

    def secret(self, request: HTTPConnection) -> str:
        if self.passphrase:
            return self.passphrase
        token = self.token or bearer_of(request)
        if token and not is_token(token):
            raise Problem(
                "bad_token", f"A token starts with {TOKEN_PREFIX}, and has 52 characters."
            )
        return token

    async def sign_in(
        self, stage: Stage, request: HTTPConnection, code: str | None = None
    ) -> Access:
        return await sign_in(stage, self.actor, self.secret(request), address_of(request), code)


async def sign_in(
    stage: Stage, actor: str, secret: str, address: str, code: str | None = None
) -> Access:
    """The secret is a passphrase or a token. The call counts against the name."""
    access = await stage.accounts.authenticate(actor, secret, address, code)
    stage.limits.commands_by(access.familiar).take(access.name)
    return access


def familiar_fields(access: Access) -> dict[str, Any]:
    familiar = access.familiar
    return {"familiar": familiar.name, "verbs": familiar.verbs} if familiar else {}


async def act_once(
    running: RunningWorld,
    caller: Caller,
    act: Callable[[Caller, str, str | None], Answer],
    text: str,
    key: str | None,
) -> Answer:
    if key is not None and not 0 < len(key) <= MAX_KEY_LENGTH:
        raise Problem("bad_parameter", f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")

    def work() -> Answer:
        running.world.log_in(caller.name, caller.origin, caller.familiar)
        return act(caller, text, key)

    return await running.run(partial(running.world.suppose, work) if caller.dry else work)


def gate_fields(answer: Answer) -> dict[str, Any]:
    return {
        "verdict": answer.verdict,
        "score": answer.score,
        "acted": answer.acted,
        "reply": answer.reply,
        "findings": answer.findings,
        "budget_remaining": answer.budget_remaining,
        **({"dry_run": True} if answer.dry else {}),
    }


def check(stage: Stage, message: str) -> clear.Result:
    if len(message.encode()) > MAX_MESSAGE_BYTES:
        text = f"A message is at most {MAX_MESSAGE_BYTES:,} bytes."
        raise Problem("too_large", text, max=MAX_MESSAGE_BYTES)
    return clear.check(message, stage.vocabulary)

"""The steps that a call takes whichever door it came by."""

from collections.abc import Callable
from typing import Any

from everwhile import clear
from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.running import RunningWorld
from everwhile.driver.stage import Stage
from everwhile.kernel.problems import Problem
from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES

MAX_KEY_LENGTH = 128


async def sign_in(
    stage: Stage, actor: str, passphrase: str, address: str, code: str | None = None
) -> str:
    """The name as its owner spelled it. The call counts against that name."""
    name = (await stage.accounts.authenticate(actor, passphrase, address, code)).name
    stage.limits.commands.take(name)
    return name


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
        running.world.log_in(caller.name, caller.origin)
        return act(caller, text, key)

    return await running.run(work)


def gate_fields(answer: Answer) -> dict[str, Any]:
    return {
        "verdict": answer.verdict,
        "score": answer.score,
        "acted": answer.acted,
        "reply": answer.reply,
        "findings": answer.findings,
        "budget_remaining": answer.budget_remaining,
    }


def check(stage: Stage, message: str) -> clear.Result:
    if len(message.encode()) > MAX_MESSAGE_BYTES:
        text = f"A message is at most {MAX_MESSAGE_BYTES:,} bytes."
        raise Problem("too_large", text, max=MAX_MESSAGE_BYTES)
    return clear.check(message, stage.vocabulary)

"""Whether a model answers at all, found with one small call."""

import time
from typing import Any

from everwhile.models.asking import Errand, Form, Message, Model, Nonsense, Prompt
from everwhile.models.wording import sentence

_SCHEMA = {
    "type": "object",
    "properties": {"ready": {"type": "string", "enum": ["yes"]}},
    "required": ["ready"],
    "additionalProperties": False,
}


async def check_connection(model: Model) -> float:
    """The seconds that it took. Raises `ModelFailed`."""
    prompt = Prompt(sentence("check_system"), [Message("user", sentence("check_question"))], 64)
    started = time.perf_counter()
    await model.fill(prompt, Form("check", _SCHEMA, _read), Errand("check"))
    return time.perf_counter() - started


def _read(answer: dict[str, Any]) -> None:
    if "ready" not in answer:
        raise Nonsense(sentence("check_question"))

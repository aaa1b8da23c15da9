"""A command as JSON carries it, over HTTP and WebSocket alike."""

from collections.abc import Sequence
from typing import Any, cast

import msgspec

from everwhile.driver.exchange import Answer, Caller
from everwhile.driver.gate import Gate
from everwhile.driver.typed_lines import first_word


def typed_line(command: str, args: Sequence[object] | None) -> str:
    return " ".join([command, *map(str, args or ())])


def query_in(line: str) -> str:
    """The query of an `observe`, which is a read and so skips the gate. Otherwise nothing."""
    verb, rest = first_word(line)
    return rest if verb.lower() == "observe" else ""


def observation_body(observation: dict[str, Any]) -> dict[str, Any]:
    summary = f"The observation holds {observation['entities']} entities."
    return {"ok": True, "summary": summary, "result": observation}


def run_line(gate: Gate, caller: Caller, line: str, key: str | None) -> Answer:
    answer = gate.type(caller, line, key)
    if answer.result and answer.afterwards is None:
        # Now, while it is in the processor's cache: hundreds may be waiting for the same commit.
        answer.result = cast(Any, msgspec.Raw(msgspec.json.encode(answer.result)))
    return answer


def command_body(answer: Answer) -> dict[str, Any]:
    common = {
        "message": answer.message,
        "reply": answer.reply,
        "verdict": answer.verdict,
        "missed": answer.missed,
        **({"dry_run": True} if answer.dry else {}),
    }
    if answer.ok:
        return {"ok": True, "summary": answer.prose, "result": answer.result, **common}
    refused = {"error": answer.prose, "detail": answer.detail, "findings": answer.findings}
    return {"ok": False, **refused, **common}

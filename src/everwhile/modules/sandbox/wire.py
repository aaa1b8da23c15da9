"""The engine's end of the wall: one call's requests, counted and passed to its module's host."""

from typing import Any

import msgspec
from msgspec import Struct

from everwhile.kernel.host import ModuleHost
from everwhile.kernel.problems import Frame, RuleError, Runaway
from everwhile.modules.sandbox.habits import Surroundings, Wanted, mentioned
from everwhile.sdk.host import EFFECTS, READS
from everwhile.sdk.manifest import Manifest

MAX_MESSAGE_LENGTH = 2**20
# The engine's own work, priced like the guest's: about 15 million units a millisecond.
FUEL_A_REQUEST, FUEL_A_BYTE_IN, FUEL_A_BYTE_OUT = 150_000, 500, 50
_METHODS = frozenset((*READS, *EFFECTS))


class Outcome(Struct):
    """What `load` or `call` returns."""

    manifest: Manifest | None = None
    value: Any = None
    effects: list[list[Any]] = []
    refused: str | None = None
    error: str | None = None
    stack: list[Frame] = []
    spoiled: bool = False  # the instance must not be used again
    printed: str = ""


class Overreach(Exception):
    """A guest has broken the protocol or a limit, and its call must end."""


class HeldEffectFailed(Exception):
    """The rule has gone on since it asked for that effect, so it must be run again with care."""


_encode = msgspec.json.Encoder(enc_hook=dict).encode
_outcomes = msgspec.json.Decoder(Outcome)
_requests = msgspec.json.Decoder(list[list[Any]])


def encode(document: Any) -> str:
    return _encode(document).decode()


class Exchange:
    """`host` is None while a module is loading."""

    def __init__(
        self, fuel: int, host: ModuleHost | None = None, around: Surroundings | None = None
    ) -> None:
        self._around = around
        self._host = host
        self._fuel = fuel
        self.fuel_used = 0
        self.reached: list[Frame] = []
        self.engine_error: str | None = None  # not a plain refusal, so no rule may catch it

    def _charge(self, fuel: int) -> None:
        self.fuel_used += fuel
        if self.fuel_used > self._fuel:
            raise Overreach("it asked too much of the world for one command")

    def _decode(self, decoder: "msgspec.json.Decoder[Any]", text: Any) -> Any:
        if not isinstance(text, str):
            raise Overreach("its answer is not a string")
        if len(text) > MAX_MESSAGE_LENGTH:
            raise Overreach(f"its output is over {MAX_MESSAGE_LENGTH:,} characters")
        self._charge(len(text) * FUEL_A_BYTE_IN)
        try:
            return decoder.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Overreach(f"its output cannot be read: {error}") from None

    def outcome(self, text: Any) -> Outcome:
        outcome: Outcome = self._decode(_outcomes, text)
        return outcome

    def apply(self, effects: list[list[Any]]) -> None:
        for effect in effects:
            if "error" in (reply := self._try(effect)):
                raise HeldEffectFailed(reply["error"])

    def trip(self, text: str) -> str:
        *effects, last = self._decode(_requests, text) or [[]]
        self.apply(effects)
        if "answer" in (reply := self._try(last)) and self._around is not None:
            self._around.note(last)
            reply["entities"] = self.entities(mentioned(last, reply["answer"]))
        encoded = encode(reply)
        self._charge(len(encoded) * FUEL_A_BYTE_OUT)
        return encoded

    def _try(self, request: list[Any]) -> dict[str, Any]:
        self._charge(FUEL_A_REQUEST)
        try:
            return {"answer": self._serve(*request)}
        except Runaway as error:
            self.fuel_used = self._fuel  # so that whatever is multiplying is soon rested
            raise Overreach(str(error)) from None
        except RuleError as error:
            return {"error": str(error)}
        except Exception as error:  # noqa: BLE001 - arguments from a guest can be anything
            self.engine_error = f"{type(error).__name__}: {error}"
            return {"error": self.engine_error}

    def _serve(self, method: str, *arguments: Any) -> Any:
        if method == "reached":
            self.reached = msgspec.convert(arguments[0], list[Frame])
            return None
        if (host := self._host) is None:
            raise RuleError("there is no world while a module loads")
        if method == "context":
            return {"data": host.data, "readable": [*host.grant.readable]}
        if method not in _METHODS:
            raise RuleError(f"there is no request {method!r}")
        answer = getattr(host, method)(*arguments)
        if method == "header" and answer is not None:
            return answer.kind, answer.owner, answer.parent, answer.hidden
        return answer

    def entities(self, wanted: Wanted) -> list[tuple[int, Any]]:
        host = self._host
        assert host is not None
        return [(it, sent) for it, only in wanted.items() if (sent := host.packed(it, only))]

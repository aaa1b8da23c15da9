"""A verb's signature, and whether a DO's arguments fit it (CL-I6)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from everwhile.clear._report import clip
from everwhile.clear._result import Arg

_BOOLEANS = frozenset({"true", "false", "yes", "no", "on", "off"})
_WANTED = {
    "text": "text in double quotes",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "yes or no",
}


class Param(NamedTuple):
    name: str
    type: str
    required: bool
    values: tuple[str, ...]

    def accepts(self, arg: Arg) -> bool:
        match self.type:
            case "text":
                return arg.kind == "string"
            case "number":
                return arg.kind == "number"
            case "integer":
                return isinstance(arg.value, int)
            case "boolean":
                return arg.kind == "ref" and str(arg.value).lower() in _BOOLEANS
            case "enum":
                return arg.value in self.values
            case _:
                return arg.kind != "number"

    def wanted(self) -> str:
        if self.type == "enum":
            return "one of " + ", ".join(self.values)
        return _WANTED.get(self.type, "a name or quoted text")

    def usage(self) -> str:
        shown = f'"<{self.name}>"' if self.type == "text" else f"<{self.name}>"
        return shown if self.required else f"[{shown}]"


class Signature:
    def __init__(self, verb: str, params: list[Mapping[str, Any]]) -> None:
        self._params = [
            Param(
                param.get("name") or "argument",
                (param.get("type") or "string").lower(),
                bool(param.get("required")),
                tuple(param.get("values") or ()),
            )
            for param in params
        ]
        self._required = sum(param.required for param in self._params)
        self.usage = " ".join([verb, *(param.usage() for param in self._params)])

    def mismatch(self, args: list[Arg]) -> str | None:
        """What is wrong with these arguments, if anything."""
        if len(args) < self._required:
            return f"Too few arguments: found {len(args)}, need {self._required}."
        if len(args) > len(self._params):
            return f"Too many arguments: found {len(args)}, room for {len(self._params)}."
        for at, arg in enumerate(args):
            param = self._params[at]
            if not param.accepts(arg):
                return f"<{param.name}> must be {param.wanted()}, not '{clip(str(arg.value))}'."
        return None

"""From a module's source to running rules: in a sandbox, unless the operator trusts it."""

from collections.abc import Mapping
from typing import Any, Literal

from everwhile.guest.sources import Sources
from everwhile.kernel.problems import DefinitionError, RuleFailure
from everwhile.modules.code import Code
from everwhile.sdk.host import Host, Refused, Rules

Trust = Literal["none", "bundled", "all"]  # which modules run in the server's own process


def is_sandboxed(code: Code, trust: Trust) -> bool:
    return code.wasm is not None or trust == "none" or (trust == "bundled" and not code.bundled)


def load_rules(code: Code, trust: Trust = "bundled") -> Rules:
    if not is_sandboxed(code, trust):
        trusted = _TrustedRules(code)
        return trusted.module if code.bundled else trusted
    from everwhile.modules.sandbox.rules import SandboxedRules  # slow, and most starts need none

    return SandboxedRules(code)


class _TrustedRules:
    """An author's module in this process. Its failures read as they do from a sandbox."""

    def __init__(self, code: Code) -> None:
        self._code, self._sources = code, Sources(code.files)
        try:
            self.module = self._sources.load(code.main)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - it is the author's to mend
            raise DefinitionError(f"{code.label} does not load.\n{self._failure(error)}") from None
        self.manifest = self.module.manifest

    def _failure(self, error: BaseException) -> RuleFailure:
        failure = self._sources.failure(error)
        return RuleFailure(failure["error"], failure["stack"], self._code.files)

    def call(self, entry: str, host: Host, arguments: Mapping[str, Any]) -> Any:
        try:
            return self.module.call(entry, host, arguments)
        except Refused:
            raise
        except (Exception, SystemExit) as error:
            raise self._failure(error) from error

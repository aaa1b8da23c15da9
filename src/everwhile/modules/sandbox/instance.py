"""One running component. It is given fuel, memory and `trip`, and nothing of the machine."""

import re
import threading
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import wasmtime
from wasmtime.component import Component, Linker

from everwhile.kernel.problems import DefinitionError
from everwhile.modules.sandbox.build import engine, python_guest

MAX_MEMORY_BYTES = 128 * 2**20
STARTING_FUEL = 10**9
_NO_CLOCK = "the sandbox has no real clock: use turn.now"
_NO_DICE = "the sandbox has no randomness of its own: use turn.random"
# Runtimes ask for these as they start. Every other import of WASI traps.
_CONSTANTS: dict[str, dict[str, tuple[Callable[..., Any], str]]] = {
    "wasi:cli/environment": {"get-environment": (list, ""), "get-arguments": (list, "")},
    "wasi:clocks/monotonic-clock": {"now": (int, _NO_CLOCK)},
    "wasi:clocks/wall-clock": {
        "now": (lambda: SimpleNamespace(seconds=0, nanoseconds=0), _NO_CLOCK)
    },
    "wasi:random/random": {
        "get-random-bytes": (lambda count: bytes(min(count, 4096)), _NO_DICE),
        "get-random-u64": (int, _NO_DICE),
    },
    "wasi:random/insecure-seed": {"insecure-seed": (lambda: (0, 0), _NO_DICE)},
}
_CAUSES = {
    "all fuel consumed": "it ran out of fuel: an endless loop, or too much work for one command",
    "call stack exhausted": "its calls are nested too deeply",
    "wasi:filesystem": "the sandbox has no files",
    "wasi:sockets": "the sandbox has no network",
    "wasi:clocks": "the sandbox cannot sleep: use turn.schedule",
}
_running = threading.local()  # a linker serves every instance of its component


class Trap(Exception):
    """The instance is dead. The message says why."""


class Program:
    def __init__(self, component: Component, *, is_python_guest: bool = False) -> None:
        self.component, self.is_python_guest = component, is_python_guest
        self.linker = linker = Linker(engine())
        linker.define_unknown_imports_as_traps(component)
        linker.allow_shadowing = True
        with linker.root() as root:
            root.add_func("trip", lambda _, requests: _running.instance.trip(requests))
            for name in component.type.imports(engine()):
                if functions := _CONSTANTS.get(name.partition("@")[0]):
                    with root.add_instance(name) as interface:
                        for function, (constant, refusal) in functions.items():
                            interface.add_func(function, _stand_in(constant, refusal))


def _stand_in(constant: Callable[..., Any], refusal: str) -> Callable[..., Any]:
    def answer(_: object, *arguments: Any) -> Any:
        if refusal and _running.instance.strict:
            _running.instance.stop(refusal)
        return constant(*arguments)

    return answer


@cache
def python_program() -> Program:
    return Program(python_guest(), is_python_guest=True)


class Instance:
    trip: Callable[[str], str]

    def __init__(self, program: Program) -> None:
        self.strict, self.fuel_used, self._stopped_for = False, 0, ""
        self._store = store = wasmtime.Store(engine())
        store.set_limits(MAX_MEMORY_BYTES, 2**20, instances=64, tables=16, memories=2)
        store.set_fuel(STARTING_FUEL)
        self.trip = lambda _: self.stop("it made a trip before it was called")
        _running.instance = self
        try:
            instance = program.linker.instantiate(store, program.component)
        except wasmtime.WasmtimeError as error:
            raise DefinitionError(f"The component cannot start: {error}") from None
        self._exports = {name: instance.get_func(store, name) for name in ("load", "call")}
        if None in self._exports.values():
            raise DefinitionError("The component does not export load and call, as rules.wit asks.")
        for function in self._exports.values():
            _remember_type(function, store)
        if program.is_python_guest:
            self.enter("load", "", STARTING_FUEL)
            self.strict = True  # from here on, a frozen clock would only give a wrong answer

    def stop(self, cause: str) -> Any:
        """From inside a callback: end the call with a trap."""
        self._stopped_for = cause
        raise wasmtime.WasmtimeError(cause)

    def enter(self, export: str, argument: str, fuel: int) -> Any:
        function, store = self._exports[export], self._store
        assert function is not None
        _running.instance = self
        store.set_fuel(fuel)
        try:
            return function(store, argument)
        except (wasmtime.WasmtimeError, TypeError) as error:
            raise Trap(self._stopped_for or _cause(str(error))) from None
        finally:
            self.fuel_used = fuel - store.get_fuel()

    def close(self) -> None:
        self._store.close()


def _remember_type(function: Any, store: wasmtime.Store) -> None:
    """The bindings ask for it anew on every call, which is a fifth of a short one."""
    asked = function.type(store)
    known = SimpleNamespace(params=asked.params, result=asked.result, owner=asked)
    function.type = lambda _: known


def _cause(report: str) -> str:
    last = re.sub(r"^\d+: ", "", report.strip().rpartition("\n")[2].strip())
    return next((cause for sign, cause in _CAUSES.items() if sign in last), last[:200])

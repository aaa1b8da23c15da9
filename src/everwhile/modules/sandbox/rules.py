"""A sandboxed module, as the engine sees any other: a manifest, and entries to call."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from everwhile.kernel.host import ModuleHost
from everwhile.kernel.problems import DefinitionError, Frame, RuleFailure
from everwhile.kernel.world import World
from everwhile.modules.code import Code
from everwhile.modules.sandbox.build import compiled
from everwhile.modules.sandbox.habits import Habits, Surroundings
from everwhile.modules.sandbox.instance import Instance, Program, Trap, python_program
from everwhile.modules.sandbox.rest import Rest
from everwhile.modules.sandbox.vetting import vet_manifest
from everwhile.modules.sandbox.wire import Exchange, HeldEffectFailed, Outcome, Overreach, encode
from everwhile.sdk.curves import SECOND
from everwhile.sdk.host import Host, Refused

FUEL = 10**9  # for one command with all its listeners: some tens of milliseconds
LOADING_FUEL, STARTING_FUEL, BUNDLED_FUEL = 5 * FUEL, 10 * FUEL, 30 * FUEL
FUEL_FOR_A_START = 100 * FUEL  # for all its listeners, which may set each other off
FUEL_A_CALL = 500_000
_ReplyShape = tuple[str, dict[str, Any] | None, dict[str, Any] | None, str | None]
logger = logging.getLogger("everwhile")


class SandboxedRules:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._program = python_program() if code.wasm is None else Program(compiled(code.wasm))
        self._instance: Instance | None = None
        self._context: tuple[object, object, int] = (None, None, 0)
        self._rest = Rest()
        self._habits: defaultdict[str, Habits] = defaultdict(dict)
        self._spent = 0
        self.last_failure: RuleFailure | None = None
        try:
            self.manifest = manifest = self._load_explaining()
        except RuleFailure as failure:
            raise DefinitionError(f"{code.label} does not load.\n{failure}") from None
        vet_manifest(manifest)
        self._verbs = {it.entry for it in manifest.commands}
        self._listeners = {it.entry for it in manifest.listeners}
        self._may_follow = {None, "look", *(it.verb for it in manifest.commands)}

    def _load_explaining(self) -> Any:
        try:
            return self._load(traced=False)
        except Trap as trap:
            try:
                self._load(traced=True)
            except (Trap, RuleFailure):
                raise self._failure(f"Stopped: {trap}", self._exchange.reached) from None
            raise self._failure(f"Stopped: {trap}", []) from None

    def _load(self, *, traced: bool) -> Any:
        self._discard()
        self._instance = Instance(self._program)
        request = {"main": self._code.main, "files": self._code.files, "traced": traced}
        self._exchange = Exchange(LOADING_FUEL)
        outcome = self._enter("load", request, LOADING_FUEL)
        if outcome.manifest is None:
            self._discard()
            raise self._failure(outcome.error or "It gave no manifest", outcome.stack)
        return outcome.manifest

    def _discard(self) -> None:
        if self._instance is not None:
            self._instance.close()
        self._instance = None

    def _failure(self, error: str, stack: list[Frame]) -> RuleFailure:
        return RuleFailure(error, stack, self._code.files)

    def _enter(self, export: str, request: Mapping[str, Any], fuel: int) -> Outcome:
        instance, exchange = self._instance, self._exchange
        assert instance is not None
        held_failure: HeldEffectFailed | None = None

        def trip(requests: str) -> Any:
            nonlocal held_failure
            try:
                return exchange.trip(requests)
            except Overreach as overreach:
                return instance.stop(str(overreach))
            except HeldEffectFailed as failure:
                held_failure = failure
                return encode({"error": str(failure)})

        instance.trip = trip
        try:
            outcome = exchange.outcome(instance.enter(export, encode(request), fuel))
            if held_failure is None and outcome.error is None and outcome.refused is None:
                exchange.apply(outcome.effects)
        except (Trap, Overreach) as error:
            self._discard()
            raise Trap(str(error)) from None
        finally:
            self._spent += max(instance.fuel_used, exchange.fuel_used) + FUEL_A_CALL
        if outcome.spoiled:
            self._discard()
            self._spent += fuel
        if held_failure is not None:
            raise held_failure
        if outcome.printed:
            logger.warning("%s printed: %r", self._code.label, outcome.printed.rstrip("\n"))
        return outcome

    def _fuel_for(self, entry: str, world: World) -> int:
        if self._code.bundled:
            return BUNDLED_FUEL
        if self._is_migrating(entry, world):
            return FUEL  # for one row
        if world.starting:
            return min(STARTING_FUEL, max(FUEL_FOR_A_START - world.fuel_spent, 0))
        return max(FUEL - world.fuel_spent, 0)

    def _is_migrating(self, entry: str, world: World) -> bool:
        return world.starting and entry not in self._listeners

    def call(self, entry: str, host: Host, arguments: Mapping[str, Any]) -> Any:
        assert isinstance(host, ModuleHost)
        world, rest = host.world, self._rest
        if rest.skips(entry, host.now):
            return None
        unhurried = world.starting or self._code.bundled
        fuel = self._fuel_for(entry, world)
        self._spent, ok = 0, True
        try:
            if not unhurried and (wait := rest.wait(entry, host.actor, host.now)):
                cause = f"for {-(-wait // SECOND):.0f} s, because it has used too much fuel"
                before = f"\n{self.last_failure}" if self.last_failure else ""
                raise RuleFailure(f"{entry.partition('#')[0]} is resting {cause}.{before}", [], {})
            return self._value(entry, self._run(entry, host, arguments, fuel))
        except RuleFailure as failure:
            ok = False
            self.last_failure = failure if self._spent else self.last_failure
            to_blame = not unhurried and fuel > FUEL // 2  # or another rule had burnt its fuel
            if entry in self._listeners and to_blame and rest.listener_failed(entry, host.now):
                text = "The listener %s of %s keeps failing, and is skipped for a minute."
                logger.error(text, entry.partition("#")[0], self.manifest.name)
            raise
        finally:
            if not (self._code.bundled or self._is_migrating(entry, world)):
                world.fuel_spent += self._spent
            if not unhurried:
                rest.charge(entry, host.actor, self._spent / FUEL, host.now, ok=ok)

    def _run(
        self, entry: str, host: ModuleHost, arguments: Mapping[str, Any], fuel: int
    ) -> Outcome:
        """A rule is a function of what it reads, so a failure is explained by running it again."""
        recorder = host.world.recorder
        mark = recorder.mark()
        try:
            try:
                return self._attempt(entry, host, arguments, fuel)
            except HeldEffectFailed:
                recorder.undo_to(mark)
                return self._attempt(entry, host, arguments, fuel, careful=True)
        except HeldEffectFailed as failure:
            raise self._failure(f"RuleError: {failure}", []) from None
        except Trap as trap:
            recorder.undo_to(mark)
            stack: list[Frame] = []
            if self._program.is_python_guest:
                with suppress(Trap, RuleFailure, HeldEffectFailed):
                    self._attempt(entry, host, arguments, fuel // 2, careful=True, traced=True)
                stack = self._exchange.reached
                self._discard()
            raise self._failure(f"Stopped: {trap}", stack) from None

    def _attempt(
        self,
        entry: str,
        host: ModuleHost,
        arguments: Mapping[str, Any],
        fuel: int,
        *,
        careful: bool = False,
        traced: bool = False,
    ) -> Outcome:
        if self._instance is None:
            self._load(traced=False)
        data, grant, context = self._context
        if data is not host.data or grant is not host.grant:
            self._context = (host.data, host.grant, context := context + 1)
        around = Surroundings(self._habits[entry], host, arguments.get("id"))
        self._exchange = exchange = Exchange(fuel, host, around)
        entities, known = around.likely()
        request = {
            "entry": entry,
            "arguments": arguments,
            "actor": host.actor,
            "is_admin": host.is_admin,
            "now": host.now,
            "context": context,
            "entities": exchange.entities(entities),
            "known": known,
            "careful": careful,
            "traced": traced,
        }
        return self._enter("call", request, fuel)

    def _value(self, entry: str, outcome: Outcome) -> Any:
        if (error := outcome.error or self._exchange.engine_error) is not None:
            raise self._failure(error, outcome.stack)
        if outcome.refused is not None:
            raise Refused(outcome.refused)
        if entry not in self._verbs:
            return outcome.value
        try:
            reply = msgspec.convert(outcome.value, _ReplyShape)
        except msgspec.ValidationError as wrong:
            verb = entry.partition("#")[0]
            raise self._failure(f"{verb} must return a string or a Reply: {wrong}", []) from None
        if reply[3] not in self._may_follow:  # or it could make an admin run any verb
            raise self._failure("A Reply's `then` is look, or one of the module's own verbs", [])
        return reply

"""Everything that a world's modules declare, under the names that it has on the wire."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Generic, TypeVar

from everwhile.kernel.definition import VerbHelp
from everwhile.kernel.problems import DefinitionError, did_you_mean, nearest
from everwhile.sdk.host import Rules
from everwhile.sdk.manifest import (
    CommandSpec,
    ComponentSpec,
    JobSpec,
    ListenerSpec,
    MigrationSpec,
    QuestionSpec,
)

POWERS = ("world.entities", "world.clocks", "world.citizens")
ENGINE_PREFIXES = ("store", "job", "gate", "citizen", "world", "module")
ENGINE_EVENTS = (  # those that a module can listen to; a module's own have no dot
    *("world.started", "citizen.login", "citizen.publishes"),  # signals, which are not logged
    *("citizen.arrived", "citizen.departed", "citizen.joined"),
    *(f"store.entity_{it}" for it in ("created", "moved", "hidden", "removed")),
    *(f"store.component_{it}" for it in ("set", "removed")),
    *(f"store.field_{it}" for it in ("set", "committed", "recurved")),
    *(f"store.clock_{it}" for it in ("paused", "resumed", "rated")),
)
ENGINE_VERBS = (  # which every world has
    *("help", "time", "log", "observe", "freeze", "thaw"),
    *("familiar", "forget", "ban", "unban"),
)
Spec = TypeVar("Spec")


@dataclass(frozen=True, slots=True)
class Grant:
    """A module and its capabilities. The mappings go from declared names to wire names."""

    name: str
    rules: Rules
    readable: dict[str, str]
    writable: dict[str, str]
    powers: frozenset[str]
    guarded: frozenset[str]  # of earlier modules and not writable: it cannot destroy these
    guarded_events: frozenset[str]  # emitting one would borrow an earlier listener's capabilities


@dataclass(frozen=True, slots=True)
class Entry(Generic[Spec]):
    name: str
    spec: Spec
    grant: Grant


def check_world_name(name: str) -> None:
    """It becomes a file's name, a part of a URL, and the prefix of names on the wire."""
    if name in ENGINE_PREFIXES or not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise DefinitionError(
            f"A world cannot be called {name!r}: use up to 40 lower-case letters, digits and "
            f"hyphens, starting with a letter, and none of {', '.join(ENGINE_PREFIXES)}."
        )


class Registry:
    def __init__(self, prefix: str, modules: Sequence[Rules]) -> None:
        check_world_name(prefix)
        self.prefix = prefix
        self.schemas: dict[str, ComponentSpec] = {}
        self.commands: dict[str, Entry[CommandSpec]] = {}  # by verb
        self.jobs: dict[str, Entry[JobSpec]] = {}
        self.listeners: dict[str, list[Entry[ListenerSpec]]] = {}
        self.questions: list[tuple[re.Pattern[str], Entry[QuestionSpec]]] = []
        self.migrations: dict[tuple[str, int], Entry[MigrationSpec]] = {}
        self._declared: dict[str, str] = {}
        self._names = names = [module.manifest.name for module in modules]
        for module in modules:
            if names.count(name := module.manifest.name) > 1 or name in ("world", "events"):
                raise DefinitionError(f"The module name {name} is taken.")
            for component in module.manifest.components:
                self._add_component(name, component)
        for position, module in enumerate(modules):
            self._add_rules(self._grant(module, names[:position]))
        self.verbs = {
            kind: sorted(verb for verb, it in self.commands.items() if kind in it.spec.allowed)
            for kind in ("citizen", "admin")
        }

    def reword(self, verb_help: Mapping[str, VerbHelp]) -> None:
        for verb in verb_help.keys() & self.commands.keys():
            entry, words = self.commands[verb], verb_help[verb]
            params = tuple(
                replace(it, description=words.params.get(it.name, it.description))
                for it in entry.spec.params
            )
            description = words.description or entry.spec.description
            examples = words.examples or entry.spec.examples
            spec = replace(entry.spec, description=description, params=params, examples=examples)
            self.commands[verb] = replace(entry, spec=spec)

    def wire_name(self, name: str) -> str:
        return f"{self.prefix}.{name.rpartition('.')[2]}"

    def _add_component(self, module: str, component: ComponentSpec) -> None:
        wire = self.wire_name(component.name)
        if component.name.partition(".")[0] == module:
            if wire in self.schemas:
                raise DefinitionError(f"{module} declares {wire}, as another module has.")
            self._declared[component.name] = wire
            self.schemas[wire] = ComponentSpec(wire, component.version, component.fields)
            return
        if component.name not in self._declared:
            raise DefinitionError(f"{module} extends {component.name}: list that module first.")
        base = self.schemas[wire]
        for field in component.fields:
            if field.required or any(field.name == other.name for other in base.fields):
                raise DefinitionError(
                    f"{module} adds {field.name} to {wire}: it needs a default and a new name."
                )
        version = max(base.version, component.version)
        self.schemas[wire] = ComponentSpec(wire, version, base.fields + component.fields)

    def _grant(self, module: Rules, earlier: Sequence[str]) -> Grant:
        manifest = module.manifest
        writes = (f"{manifest.name}.*", *manifest.writes)
        heard = {f"events.{kind.partition('.')[2]}": kind for kind in self._own_events_heard()}
        known = [*self._declared, *POWERS]
        for pattern in (*manifest.reads, *manifest.writes):
            if "*" not in pattern and pattern not in known and not pattern.startswith("events."):
                other = pattern.partition(".")[0]
                hint = did_you_mean(nearest(pattern, known))
                if not hint and "." in pattern and other not in self._names:
                    raise DefinitionError(
                        f"{manifest.name} needs the module {other}, for {pattern}."
                    )
                raise DefinitionError(f"{manifest.name} asks for the unknown {pattern}.{hint}")

        def matching(patterns: Sequence[str]) -> dict[str, str]:
            return {name: wire for name, wire in self._declared.items() if _any(name, patterns)}

        powers = frozenset(power for power in POWERS if _any(power, writes))
        readable = matching((*manifest.reads, *writes))
        writable = matching(writes)
        guarded = {*matching([f"{it}.*" for it in earlier]).values()} - {*writable.values()}
        barred = frozenset(kind for name, kind in heard.items() if not _any(name, manifest.writes))
        return Grant(manifest.name, module, readable, writable, powers, frozenset(guarded), barred)

    def _own_events_heard(self) -> list[str]:
        return [kind for kind in self.listeners if kind not in ENGINE_EVENTS]

    def _add_rules(self, grant: Grant) -> None:
        manifest = grant.rules.manifest
        for command in manifest.commands:
            if not re.fullmatch(r"[a-z]+", command.verb):
                raise DefinitionError(f"The verb {command.verb} must be one word of a to z.")
            if command.verb in self.commands and not command.replaces:
                other = self.commands[command.verb].grant.name
                raise DefinitionError(
                    f"{grant.name} and {other} both have {command.verb}: say replaces=True."
                )
            self.commands[command.verb] = Entry(self.wire_name(command.verb), command, grant)
        for job in manifest.jobs:
            if (wire := self.wire_name(job.name)) in self.jobs:
                raise DefinitionError(f"{grant.name} declares the job {job.name} a second time.")
            self.jobs[wire] = Entry(wire, job, grant)
        for listener in manifest.listeners:
            if not _any(listener.event, manifest.listens):
                raise DefinitionError(f"{grant.name} must list {listener.event} under listens.")
            if "." in listener.event and listener.event not in ENGINE_EVENTS:
                hint = did_you_mean(nearest(listener.event, ENGINE_EVENTS))
                raise DefinitionError(f"{grant.name} cannot listen to {listener.event}.{hint}")
            kind = listener.event if "." in listener.event else self.wire_name(listener.event)
            self.listeners.setdefault(kind, []).append(Entry(kind, listener, grant))
        for question in manifest.questions:
            entry = Entry(question.pattern, question, grant)
            self.questions.append((re.compile(question.pattern, re.IGNORECASE), entry))
        for migration in manifest.migrations:
            if migration.component not in grant.writable:
                raise DefinitionError(f"{grant.name} cannot write {migration.component}.")
            wire = grant.writable[migration.component]
            self.migrations[wire, migration.to_version] = Entry(wire, migration, grant)


def _any(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)

"""A module: components, verbs, jobs, listeners and questions, with what they may touch."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, is_typeddict, overload

from everwhile.sdk.content import shape_of
from everwhile.sdk.curves import Reading
from everwhile.sdk.entities import C, Component
from everwhile.sdk.fields import frozen, install_fields
from everwhile.sdk.host import Host, Reply
from everwhile.sdk.manifest import (
    ActorKind,
    CommandSpec,
    ComponentSpec,
    JobSpec,
    ListenerSpec,
    Manifest,
    MigrationSpec,
    QuestionSpec,
)
from everwhile.sdk.params import Docstring, describe_params
from everwhile.sdk.timed import Timed
from everwhile.sdk.turn import Turn

Payload = Mapping[str, Any]
Verb = TypeVar("Verb", bound=Callable[..., str | Reply])
Job = TypeVar("Job", bound=Callable[..., None])
Listener = TypeVar("Listener", bound=Callable[[Turn, Payload], None])
Answer = TypeVar("Answer", bound=Callable[..., str | None])
Migration = TypeVar("Migration", bound=Callable[[dict[str, Any]], dict[str, Any]])
Keys = TypeVar("Keys", bound=type)
_Entry = Callable[[Turn, Payload], Any]


class Module:
    """A module may always use its own components. For the rest it lists patterns:

    `reads` and `writes` name components (`rooms.room`, `rooms.*`); `writes` also names the powers
    `world.entities` (create, move, hide, remove), `world.clocks` and `world.citizens`.
    `listens` names events.
    """

    def __init__(
        self,
        name: str,
        *,
        reads: Sequence[str] = (),
        writes: Sequence[str] = (),
        listens: Sequence[str] = (),
    ) -> None:
        self.manifest = Manifest(name, (*reads,), (*writes,), (*listens,))
        self.origin = sys._getframe(1).f_globals.get("__name__")  # a file may import others' too
        self._entries: dict[str, _Entry] = {}

    def call(self, entry: str, host: Host, arguments: Payload) -> Any:
        return self._entries[entry](Turn(host), arguments)

    def _enter(self, function: Callable[..., Any], run: _Entry, name: str = "") -> str:
        if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            raise TypeError(f"{function.__name__}: a rule is a plain function; to wait, use a job")
        entry = f"{name or function.__name__}#{len(self._entries)}"
        self._entries[entry] = run
        return entry

    @overload
    def component(self, cls: type[C], /) -> type[C]: ...
    @overload
    def component(self, /, *, version: int) -> Callable[[type[C]], type[C]]: ...
    def component(self, cls: Any = None, /, *, version: int = 1) -> Any:
        """Declare a component. A subclass of another module's component adds fields to it."""

        def declare(cls: type[C]) -> type[C]:
            if not issubclass(cls, Component):
                raise TypeError(f"write `class {cls.__name__}(Component):`")
            if not hasattr(cls, "declared_name"):
                snake_case = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
                cls.declared_name = f"{self.manifest.name}.{snake_case}"
            fields = install_fields(cls, cls.declared_name)
            self.manifest.components.append(ComponentSpec(cls.declared_name, version, fields))
            return cls

        return declare if cls is None else declare(cls)

    @overload
    def command(self, function: Verb, /) -> Verb: ...
    @overload
    def command(
        self,
        /,
        *,
        verb: str = ...,
        allowed: Sequence[ActorKind] = ...,
        public: bool = ...,
        replaces: bool = ...,
    ) -> Callable[[Verb], Verb]: ...
    def command(
        self,
        function: Any = None,
        /,
        *,
        verb: str = "",
        allowed: Sequence[ActorKind] = ("citizen", "admin"),
        public: bool = False,
        replaces: bool = False,
    ) -> Any:
        """Declare a verb. Whoever can see the actor may read a use of a `public` one in the log."""

        def declare(function: Verb) -> Verb:
            name, doc = verb or function.__name__, Docstring.of(function)
            params, finders = describe_params(function)

            def run(turn: Turn, arguments: Payload) -> Reply:
                given = dict(arguments)
                for param, (finder, wanted) in finders.items():
                    if param in given:
                        given[param] = finder.resolve(turn, given[param], wanted)
                reply = function(turn, **given)
                return reply if isinstance(reply, Reply) else Reply(reply)

            entry = self._enter(function, run, name)
            self.manifest.commands.append(
                CommandSpec(
                    name,
                    entry,
                    doc.description,
                    params,
                    (*allowed,),
                    public,
                    replaces,
                    doc.examples,
                )
            )
            return function

        return declare if function is None else declare(function)

    @overload
    def job(self, function: Job, /) -> Job: ...
    @overload
    def job(self, /, *, public: bool) -> Callable[[Job], Job]: ...
    def job(self, function: Any = None, /, *, public: bool = False) -> Any:
        """Declare something that `Turn.schedule` can have done later."""

        def declare(function: Job) -> Job:
            name = function.__name__
            entry = self._enter(function, lambda turn, payload: function(turn, **frozen(payload)))
            self.manifest.jobs.append(JobSpec(name, entry, public))
            return function

        return declare if function is None else declare(function)

    def content(self, cls: Keys, /) -> Keys:
        """Declare, as a TypedDict, the keys of `turn.data` that this module reads."""
        if not is_typeddict(cls):
            raise TypeError(f"write `class {cls.__name__}(TypedDict):`")
        self.manifest.content.append(shape_of(cls))
        return cls

    def on(self, event: str) -> Callable[[Listener], Listener]:
        """Run after the rule that caused an event, in its transaction. `Refused` vetoes it all."""

        def declare(function: Listener) -> Listener:
            entry = self._enter(function, lambda turn, seen: function(turn, frozen(seen)))
            self.manifest.listeners.append(ListenerSpec(event, entry))
            return function

        return declare

    def question(self, pattern: str) -> Callable[[Answer], Answer]:
        """Answer an ASK with a sentence, or pass with None. Named groups become arguments."""

        def declare(function: Answer) -> Answer:
            entry = self._enter(function, lambda turn, slots: function(turn, **slots))
            examples = Docstring.of(function).examples
            self.manifest.questions.append(QuestionSpec(pattern, entry, examples))
            return function

        return declare

    def migration(self, component: type[Component], *, to: int) -> Callable[[Migration], Migration]:
        """Declare how the fields of version `to - 1` become those of version `to`."""

        def declare(function: Migration) -> Migration:
            def run(_: Turn, old: Payload) -> Payload:
                timed = {name: Timed.of(Reading.from_json(it)) for name, it in old["timed"].items()}
                new = function({**old["plain"], **timed})
                return {
                    "plain": {k: v for k, v in new.items() if not isinstance(v, Timed)},
                    "timed": {k: v.reading for k, v in new.items() if isinstance(v, Timed)},
                }

            entry = self._enter(function, run)
            self.manifest.migrations.append(MigrationSpec(component.declared_name, to, entry))
            return function

        return declare

"""What each entry has asked of its surroundings before, to be sent along with its next call."""

from typing import Any, NamedTuple

from everwhile.kernel.host import ModuleHost
from everwhile.kernel.problems import RuleError

MAX_HABITS = 16  # of one entry
MAX_SENT = 16  # entities for one request
MAX_LIST = 64  # a longer answer may not be needed, and waits until it is asked for
_LISTS = ("children", "present", "find")
_ABOUT_ONE = ("header", "label", "sees", "has", "read", "reading")
_WHOLE, _BESIDE = "whole", "beside"


class _Anchor(NamedTuple):
    position: int  # the actor, their place, or the entity that an event is about


Habits = dict[tuple[Any, ...], None]


class Surroundings:
    """One call's anchors. A habit is a request with anchors in place of their ids."""

    def __init__(self, habits: Habits, host: ModuleHost, subject: object) -> None:
        self._habits, self._host = habits, host
        body = None if host.actor is None else host.header(host.actor)
        self._place = body.parent if body else None
        self._anchors = (host.actor, self._place, subject if type(subject) is int else None)

    def likely(self) -> tuple[list[Any], list[tuple[Any, Any]]]:
        """Entities, and requests with their answers."""
        ids: list[Any] = []
        known: list[tuple[Any, Any]] = []
        for habit in [*self._habits]:
            request = [self._anchors[it.position] if type(it) is _Anchor else it for it in habit]
            if request[0] == _WHOLE:
                ids.append(request[1])
            elif request[0] == _BESIDE:
                ids += self._beside()
            else:
                try:
                    answer = getattr(self._host, habit[0])(*request[1:])
                except RuleError:  # its module has lost a capability since
                    answer = None
                if answer is None or len(answer) > MAX_LIST:
                    del self._habits[habit]
                else:
                    known.append((request, answer))
                    ids += mentioned(request, answer)
        return ids, known

    def note(self, request: list[Any]) -> None:
        """Of a request that was answered."""
        if len(self._habits) >= MAX_HABITS:
            return
        method, *arguments = request
        if method in _LISTS and all(it is None or type(it) in (str, int, bool) for it in arguments):
            anchored = [*map(self._anchored, arguments)]
            if any(type(it) is _Anchor for it in anchored):
                self._habits[method, *anchored] = None
        elif method in _ABOUT_ONE:
            if type(anchor := self._anchored(arguments[0])) is _Anchor:
                self._habits[_WHOLE, anchor] = None
            elif arguments[0] in self._beside():
                self._habits[_BESIDE,] = None

    def _anchored(self, argument: object) -> Any:
        if type(argument) is int and argument in self._anchors:
            return _Anchor(self._anchors.index(argument))
        return argument

    def _beside(self) -> list[Any]:
        """Where the place's relations lead, such as through its exits."""
        world, found = self._host.world, []
        for relation in world.definition.relations.values():
            wire = world.registry.wire_name(relation.component)
            row = world.state.store.tables[wire].rows.get(self._place or 0)
            if wire in self._host.grant.readable.values() and row is not None:
                held = getattr(row, relation.field)
                found += (
                    [*held.values()]
                    if type(held) is dict
                    else held
                    if type(held) is list
                    else [held]
                )
        return found[:MAX_SENT]


def mentioned(request: list[Any], answer: Any) -> list[Any]:
    """The entities that a rule is likely to ask about after this."""
    if request[0] in _ABOUT_ONE:
        return request[1:2]
    if request[0] in ("children", "find"):
        first: list[Any] = answer[:MAX_SENT]
        return first
    return [answer] if request[0] == "citizen" else []

"""What each entry has asked of its surroundings before, to be sent along with its next call."""

from typing import Any, NamedTuple

from everwhile.kernel.host import ModuleHost
from everwhile.kernel.problems import RuleError

MAX_HABITS = 16  # of one entry
MAX_SENT = 16  # entities for one request
MAX_LIST = 64  # a longer answer may not be needed, and waits until it is asked for
_LISTS = ("children", "present", "find")
_ABOUT_A_ROW = ("has", "read", "reading")
_ABOUT_ONE = ("header", "label", "sees", *_ABOUT_A_ROW)
_ENTITY = "entity"


class _Anchor(NamedTuple):
    position: int  # the actor, their place, an event's subject, or all that is beside the place


_BESIDE = _Anchor(3)
Habits = dict[tuple[Any, ...], set[str]]  # of an entity, with the components that were wanted
Wanted = dict[Any, set[str] | None]  # entities, and their components to send: None is all


class Surroundings:
    """One call's anchors. A habit is a request with anchors in place of their ids."""

    def __init__(self, habits: Habits, host: ModuleHost, subject: object) -> None:
        self._habits, self._host = habits, host
        body = None if host.actor is None else host.header(host.actor)
        self._place = body.parent if body else None
        self._anchors = (host.actor, self._place, subject if type(subject) is int else None)

    def likely(self) -> tuple[Wanted, list[tuple[Any, Any]]]:
        """Entities, and requests with their answers."""
        wanted: Wanted = {}
        known: list[tuple[Any, Any]] = []
        for habit, components in [*self._habits.items()]:
            for request in self._requests(habit):
                if request[0] == _ENTITY:
                    if (others := wanted.get(request[1], components)) is not None:
                        wanted[request[1]] = others | components
                    continue
                try:
                    answer = getattr(self._host, habit[0])(*request[1:])
                except RuleError:  # its module has lost a capability since
                    answer = None
                if answer is None or len(answer) > MAX_LIST:
                    del self._habits[habit]
                    break
                known.append((request, answer))
                wanted |= mentioned(request, answer)
        return wanted, known

    def _requests(self, habit: tuple[Any, ...]) -> list[list[Any]]:
        if habit[1] is _BESIDE:
            return [[habit[0], it, *habit[2:]] for it in self._beside()]
        return [[self._anchors[it.position] if type(it) is _Anchor else it for it in habit]]

    def note(self, request: list[Any]) -> None:
        """Of a request that was answered."""
        method, *arguments = request
        if method in _LISTS and all(it is None or type(it) in (str, int, bool) for it in arguments):
            habit = (method, *map(self._anchored, arguments))
        elif method in _ABOUT_ONE and type(arguments[0]) is int:
            habit = (_ENTITY, self._anchored(arguments[0]))
        else:
            return
        if not any(type(it) is _Anchor for it in habit):
            if type(habit[1]) is not int or habit[1] not in self._beside():
                return
            habit = (habit[0], _BESIDE, *habit[2:])
        if habit in self._habits or len(self._habits) < MAX_HABITS:
            self._habits.setdefault(habit, set()).update(arguments[1:2] * (method in _ABOUT_A_ROW))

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
        return [it for it in found[:MAX_SENT] if type(it) is int]


def mentioned(request: list[Any], answer: Any) -> Wanted:
    """The entities that a rule is likely to ask about after this."""
    if request[0] in ("children", "find"):
        return dict.fromkeys(answer[:MAX_SENT])
    if request[0] in _ABOUT_ONE and type(request[1]) is int:
        return {request[1]: None}
    return {answer: None} if request[0] == "citizen" else {}

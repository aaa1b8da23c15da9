"""Who sees an entity, a field and an event. Every door, feed and export asks here."""

from typing import Any

from msgspec import Struct

from everwhile.kernel.definition import Perception
from everwhile.kernel.events import NARRATIVE, Audience, Event
from everwhile.kernel.problems import Problem
from everwhile.kernel.state import State
from everwhile.sdk.manifest import Visibility


class Familiar(Struct, frozen=True, gc=False):
    """A program that acts for a citizen, with some of their verbs."""

    name: str
    verbs: tuple[str, ...]


class Viewer(Struct, frozen=True, gc=False):
    name: str | None = None
    admin: bool = False
    familiar: Familiar | None = None

    def is_lent(self, verb: str) -> bool:
        return self.familiar is None or verb == "help" or verb in self.familiar.verbs

    @property
    def may_read(self) -> bool:
        """Whether it gets queries, questions and events, and not only its commands' replies."""
        return self.is_lent("observe")

    def require_reading(self) -> None:
        if not self.may_read:
            text = "This familiar was not given the verb observe."
            raise Problem("not_allowed", text, name="observe", kind="familiar")

    def among(self, audience: Audience) -> bool:
        return audience is None or self.admin or self.name in audience


ANONYMOUS = Viewer()


def either(first: Audience, second: Audience) -> Audience:
    return None if first is None or second is None else tuple(sorted({*first, *second}))


def both(first: Audience, second: Audience) -> Audience:
    if first is None or second is None:
        return second if first is None else first
    return tuple(name for name in first if name in second)


class Sight:
    def __init__(self, state: State, perception: Perception) -> None:
        self._store = state.store
        self._roster = state.roster
        self.perception = perception

    def of_entity(self, entity: int | None) -> Audience:
        """Its owner; and, unless it is hidden or inside something hidden, all who perceive it."""
        if entity is None:
            return None
        nodes = self._store.nodes
        node = nodes[entity]
        owner = node.owner
        audience: Audience = None
        outermost = entity
        while True:
            if node.hidden:
                audience = both(audience, () if node.owner is None else (node.owner,))
            if node.parent is None:
                break
            outermost = node.parent
            node = nodes[outermost]
        if self.perception == "place":
            audience = both(audience, tuple(sorted(self._roster.present.get(outermost, ()))))
        elif self.perception == "own":
            audience = ()
        return audience if audience is None or owner is None else either(audience, (owner,))

    def of_field(self, entity: int, visibility: Visibility) -> Audience:
        """Who may read such a field, among those who see the entity."""
        if visibility == "public":
            return None
        owner = self._store.nodes[entity].owner
        if owner is None or visibility == "admin":
            return ()
        citizen = self._roster.citizens.get(owner)
        if visibility == "party" and citizen is not None and citizen.party is not None:
            return tuple(sorted(self._roster.parties[citizen.party]))
        return (owner,)

    def sees(self, viewer: Viewer, entity: int | None) -> bool:
        if entity not in self._store.nodes:
            return False
        return (audience := self.of_entity(entity)) is None or viewer.among(audience)


def event_for(viewer: Viewer, event: Event, world: str) -> dict[str, Any] | None:
    """An event in its wire form, without the parts that the viewer may not see."""
    if not viewer.among(event.audience):
        return None
    payload, actor = event.payload, event.actor
    if event.veiled:
        withheld = {part for part, audience in event.veiled.items() if not viewer.among(audience)}
        if "fields" in payload:
            fields = {name: it for name, it in payload["fields"].items() if name not in withheld}
            if not fields:
                return None
            payload = {**payload, "fields": fields}
        else:
            payload = {**payload, **dict.fromkeys(withheld)}
    elif event.audience and event.kind.endswith(NARRATIVE):
        to = viewer.name if viewer.name in event.audience else ", ".join(event.audience)
        payload = {"to": to, **payload}
    elif event.kind == "gate.reply":
        payload = {part: payload[part] for part in ("to", "text", "acted")}
    who = actor.id if actor.familiar is None else [actor.id, actor.familiar]
    return {
        "seq": event.seq,
        "world": world,
        "at": event.at,
        "time": event.time,
        "kind": event.kind,
        "actor": {"kind": actor.kind, "id": who} if who else {"kind": actor.kind},
        "cause": event.cause,
        "payload": payload,
    }

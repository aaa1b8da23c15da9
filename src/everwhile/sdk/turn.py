"""One run of one rule: all that it may know about the world, and all that it may do to it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from everwhile.sdk.entities import C, Component, Entity, Whom, citizen_names
from everwhile.sdk.host import Host, Refused


class Clock:
    """A named clock: `world`, or a scope that entities carry, such as `account:ada`."""

    def __init__(self, host: Host, name: str) -> None:
        self._host = host
        self._name = name

    @property
    def time(self) -> float:
        return self._host.clock(self._name)[0]

    @property
    def rate(self) -> float:
        return self._host.clock(self._name)[1]

    @rate.setter
    def rate(self, rate: float) -> None:
        self._host.set_clock(self._name, rate, None)

    @property
    def paused(self) -> bool:
        return self._host.clock(self._name)[2]

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._host.set_clock(self._name, None, paused)


def account_clock(citizen: str) -> str:
    """The name of the clock that a citizen's body, and all inside it, runs on."""
    return f"account:{citizen}"


class Turn:
    __slots__ = ("_actor", "_host", "_random")

    def __init__(self, host: Host) -> None:
        self._host = host
        self._actor: Entity | None = None
        self._random: Random | None = None

    @property
    def actor(self) -> Entity:
        """The body of the citizen whose command or arrival this is."""
        if self._actor is None:
            if self._host.actor is None:
                raise LookupError("the world itself is acting, so this turn has no actor")
            self._actor = Entity(self._host, self._host.actor)
        return self._actor

    @property
    def is_admin(self) -> bool:
        return self._host.is_admin

    @property
    def now(self) -> int:
        """Wall time in milliseconds since 1970. World time is `turn.clock().time`."""
        return self._host.now

    @property
    def random(self) -> Random:
        """Dice that give the same throws for the same world seed and history."""
        if self._random is None:
            self._random = Random(self._host.seed())
        return self._random

    @property
    def data(self) -> Mapping[str, Any]:
        """The world's content files and settings, read-only."""
        return self._host.data

    def prose(self, key: str, /, **values: object) -> str:
        """A line from the world's prose, filled in. Of a list of lines, one at random."""
        line = self._host.data["prose"][key]
        template: str = line if isinstance(line, str) else self.random.choice(line)
        return template.format_map(values)

    def refusal(self, key: str, /, **values: object) -> Refused:
        return Refused(self.prose(key, **values))

    def clock(self, name: str = "world") -> Clock:
        return Clock(self._host, name)

    def entity(self, entity: int | None) -> Entity | None:
        if entity is None or self._host.header(entity) is None:
            return None
        return Entity(self._host, entity)

    def citizen(self, name: str) -> Entity | None:
        return self.entity(self._host.citizen(name))

    def find(self, component: type[C], **indexed: object) -> list[C]:
        """Every such component, or those with the given value in one indexed field."""
        if len(indexed) > 1:
            raise TypeError("find looks up one indexed field at a time")
        field, value = indexed.popitem() if indexed else (None, None)
        found = self._host.find(component.declared_name, field, value)
        return [component._view(self._host, entity) for entity in found]

    def sees(self, thing: Entity | Component, field: str | None = None) -> bool:
        """Whether the actor may see an entity, or one field of a component."""
        if isinstance(thing, Entity):
            return self._host.sees(thing.id, None, None)
        return self._host.sees(thing._id, thing.declared_name, field)

    def present(self, place: Entity, *, in_sight: bool = False) -> list[str]:
        """The citizens directly in a place who have not departed; `in_sight`, not the hidden."""
        return self._host.present(place.id, in_sight)

    def idle(self, citizen: str) -> int:
        """Milliseconds of wall time since a citizen last did anything."""
        return self._host.idle(citizen)

    def reserved_word(self, text: str) -> str | None:
        """The first part of a would-be name that CLEAR keeps for itself."""
        return self._host.reserved_word(text)

    def create(
        self,
        kind: str,
        *components: Component,
        inside: Entity | None = None,
        owner: str | None = None,
        scopes: Sequence[str] = (),
        hidden: bool = False,
    ) -> Entity:
        parent = None if inside is None else inside.id
        entity = Entity(self._host, self._host.create(kind, owner, parent, scopes, hidden))
        for component in components:
            entity.add(component)
        return entity

    def tell(
        self, whom: Whom, text: str, *, words: str | None = None, weight: float | None = None
    ) -> None:
        """Narrate to citizens. With `words`, the actor spoke them, and agents get them quoted.

        `weight` is how much it matters, up to 1. A resident ignores 0, is woken from 0.3, and
        remembers from 0.5.
        """
        self._host.narrate(citizen_names(whom), text, words, weight)

    def tell_room(self, text: str, place: Entity | None = None, *, but: str | None = None) -> None:
        """Narrate to those present in a place: by default, to the others beside the actor."""
        if place is None:
            actor = self.actor
            place, but = actor.place, actor.name
        names = [name for name in self._host.present(place.id, False) if name != but]
        self._host.narrate(names, text, None, None)

    def emit(
        self, name: str, payload: Mapping[str, Any], *, to: Whom = (), about: Entity | None = None
    ) -> None:
        """Log an event for the citizens in `to`, and for whoever can see `about`."""
        self._host.emit(name, payload, citizen_names(to), None if about is None else about.id)

    def schedule(
        self,
        job: Callable[..., None],
        *,
        after: float,
        key: object = None,
        clock: str = "world",
        **payload: Any,
    ) -> None:
        """Run `job(turn, **payload)` once, `after` ms of `clock`, in place of any with its key."""
        name = None if key is None else str(key)
        self._host.schedule(job.__name__, after, payload, name, clock)

    def cancel(self, job: Callable[..., None], key: object) -> None:
        self._host.cancel(job.__name__, str(key))

    def is_scheduled(self, job: Callable[..., None], key: object) -> bool:
        return self._host.is_scheduled(job.__name__, str(key))

    def depart(self, citizen: str) -> None:
        """Count a citizen as away. Their next activity is an arrival."""
        self._host.depart(citizen)

    def set_party(self, citizen: str, party: str | None) -> None:
        self._host.set_party(citizen, party)

"""Creatures: what they are called, where they come from, and how they come back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypedDict

from everwhile.sdk import (
    SECOND,
    Component,
    Entity,
    KeyOf,
    Module,
    Payload,
    Turn,
    Within,
    admin_only,
    phrase_key,
    written_id,
)
from everwhile.worlds.common.rooms import Room, room_with_key
from everwhile.worlds.disremembered.sprites import sprite

creatures = Module(
    "creatures",
    reads=["rooms.room"],
    writes=["sprites.sprite", "world.entities"],
    listens=["world.started", "slain"],
)


@creatures.component
class Creature(Component):
    name: str  # its kind
    hp: int
    max_hp: int
    attack: int
    xp: int


@creatures.component
class Mind(Component):
    """Absent until the creature is first given a chunk."""

    tier: int
    name: str | None
    kept: Sequence[Mapping[str, str]]
    shaken_until: int


@creatures.component
class Spawn(Component):
    creature: str = admin_only()
    count: int = admin_only()
    respawn_seconds: int = admin_only()


class _Kind(TypedDict):
    hp: Annotated[int, Within(1, 10**6)]
    attack: Annotated[int, Within(0, 10**6)]
    xp: Annotated[int, Within(1, 10**6)]
    aggressive: bool
    strike_seconds: Annotated[int, Within(1, 10**6)]
    glyph: str
    tint: str
    looks: str
    blows: Sequence[str]
    ends: str
    returns: str


class _WrittenSpawn(TypedDict):
    creature: Annotated[str, KeyOf("creatures")]
    count: Annotated[int, Within(0, 20)]
    respawn_seconds: Annotated[int, Within(1, 10**9)]


class _Lair(TypedDict, total=False):
    spawn: _WrittenSpawn


@creatures.content
class Content(TypedDict):
    creatures: Mapping[str, _Kind]
    rooms: Mapping[str, _Lair]
    given_names: Sequence[str]


def nature(turn: Turn, creature: Creature) -> Mapping[str, Any]:
    kind: Mapping[str, Any] = turn.data["creatures"][creature.name]
    return kind


def given_name(creature: Creature) -> str | None:
    mind = creature.entity.get(Mind)
    return None if mind is None else mind.name


def title(creature: Creature) -> str:
    name = given_name(creature)
    return f"{name} the {creature.name}" if name else f"the {creature.name}"


def is_shaken(turn: Turn, creature: Creature) -> bool:
    mind = creature.entity.get(Mind)
    return mind is not None and turn.now < mind.shaken_until


def keepers(creature: Creature) -> list[str]:
    mind = creature.entity.get(Mind)
    return [] if mind is None else list(dict.fromkeys(gift["by"] for gift in mind.kept))


def find_creature(
    turn: Turn, words: str, *, named_by_kind: bool, preferring: int | None = None
) -> Creature:
    """By id, then given name, then kind: the nameless and unshaken first, then `preferring`."""
    here, key = turn.actor.place.holding(Creature), phrase_key(words)
    wanted = written_id(key.replace(" ", "-"))
    for creature in here:
        names = (given_name(creature) or "", title(creature) if given_name(creature) else "")
        if creature.entity.id == wanted or (key and key in map(phrase_key, names)):
            return creature
    of_kind = [creature for creature in here if creature.name == key]
    if not of_kind:
        raise turn.refusal("no_such_creature", creature=key)
    of_kind.sort(key=lambda it: it.entity.id != preferring)
    best = min(of_kind, key=lambda it: (given_name(it) is not None, is_shaken(turn, it)))
    if given_name(best) and not named_by_kind:
        raise turn.refusal("has_a_name", kind=key, name=given_name(best))
    return best


def _refill(turn: Turn, room: Entity) -> int:
    spawn = room[Spawn]
    kind, plan = spawn.creature, turn.data["creatures"].get(spawn.creature)
    missing = spawn.count - sum(creature.name == kind for creature in room.holding(Creature))
    for _ in range(missing):
        creature = Creature(
            name=kind, hp=plan["hp"], max_hp=plan["hp"], attack=plan["attack"], xp=plan["xp"]
        )
        turn.create(
            "creature", creature, sprite(turn, kind, plan["glyph"], plan["tint"]), inside=room
        )
    return missing


@creatures.on("world.started")
def populate(turn: Turn, _: Payload) -> None:
    for key, plan in turn.data["rooms"].items():
        if wanted := plan.get("spawn"):
            room = room_with_key(turn, key)
            spawn = room.get(Spawn) or room.add(Spawn(**wanted))
            for name, value in wanted.items():
                setattr(spawn, name, value)
            _refill(turn, room)
    for spawn in turn.find(Spawn):
        if "spawn" not in turn.data["rooms"].get(spawn.entity[Room].key, ()):
            spawn.count = 0
    for creature in turn.find(Creature):
        if creature.name not in turn.data["creatures"] and not creature.entity.place.hidden:
            raise turn.refusal("kind_still_lives", kind=creature.name)


@creatures.on("slain")
def await_return(turn: Turn, death: Payload) -> None:
    room = turn.entity(death["room"])
    spawn = room and room.get(Spawn)
    if spawn and not turn.is_scheduled(respawn, death["room"]):
        after = spawn.respawn_seconds * SECOND
        turn.schedule(respawn, after=after, key=death["room"], room=death["room"])


@creatures.job(public=True)
def respawn(turn: Turn, room: int) -> None:
    place = turn.entity(room)
    if place is not None and _refill(turn, place) > 0:
        turn.tell_room(turn.data["creatures"][place[Spawn].creature]["returns"], place)

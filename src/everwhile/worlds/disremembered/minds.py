"""Creatures that are remembered: they gain a name and a mind, and lose both as the gifts fade."""

import zlib
from math import fsum

from everwhile.sdk import HOUR, Module, Payload, Reference, Reply, Turn
from everwhile.sdk.curves import Reading
from everwhile.worlds.disremembered.building.fading import keep_room
from everwhile.worlds.disremembered.creatures import Creature, Mind, find_creature, is_shaken, title
from everwhile.worlds.disremembered.memory import (
    Chunk,
    OwnChunk,
    chunks_of,
    hand_over,
    label,
    level_of,
)

minds = Module(
    "minds",
    reads=["creatures.*"],
    writes=["creatures.mind", "memory.chunk", "rooms.room", "world.entities", "events.remembered"],
    listens=["taken", "store.entity_moved"],
)

TIER_BARS = (60, 180, 540)  # a tier is gained at its bar, and lost below half of it
NAMED, GREETS, GUARDS = 1, 2, 3


def tier_at(level: float, tier: int) -> int:
    while tier < len(TIER_BARS) and level >= TIER_BARS[tier]:
        tier += 1
    while tier > 0 and level < TIER_BARS[tier - 1] / 2:
        tier -= 1
    return tier


def time_until_below(values: list[Reading], bar: float) -> float:
    """When a sum of fading values drops under a bar. Mixed curves have no formula, so bisect."""
    early, late = 0, HOUR
    while fsum(value.value(late) for value in values) >= bar:
        early, late = late, late * 2
    while late - early > 1:
        middle = (early + late) // 2
        if fsum(value.value(middle) for value in values) >= bar:
            early = middle
        else:
            late = middle
    return late


def _reckon(turn: Turn, creature: Creature) -> None:
    entity = creature.entity
    mind, values = entity[Mind], [chunk.value.reading for chunk in chunks_of(entity)]
    level = fsum(value.value() for value in values)
    was, tier = mind.tier, tier_at(level, mind.tier)
    if tier != was:
        names = turn.data["given_names"]
        name = names[zlib.crc32(str(entity.id).encode()) % len(names)]
        mind.tier, mind.name = tier, name if tier >= NAMED else None
        change = {"creature": entity.id, "kind": creature.name, "name": name, "level": level}
        turn.emit("tier", {**change, "from": was, "to": tier}, about=entity)
        crossed = range(was + 1, tier + 1) if tier > was else range(was, tier, -1)
        for step in crossed:
            line = f"tier_{step}_{'gained' if tier > was else 'lost'}"
            turn.tell_room(turn.prose(line, name=name, kind=creature.name), entity.place)
    if tier:
        wait = time_until_below(values, TIER_BARS[tier - 1] / 2)
        turn.schedule(reckon, after=wait, key=entity.id, creature=entity.id)
    else:
        turn.cancel(reckon, entity.id)


@minds.job
def reckon(turn: Turn, creature: int) -> None:
    if entity := turn.entity(creature):
        _reckon(turn, entity[Creature])


@minds.on("taken")
def after_theft(turn: Turn, theft: Payload) -> None:
    reckon(turn, theft["creature"])


@minds.on("store.entity_moved")
def greet_keeper(turn: Turn, move: Payload) -> None:
    room = turn.entity(move["parent"])
    for mind in room.holding(Mind) if room else ():
        visitor, creature = turn.entity(move["id"]), mind.entity[Creature]
        if visitor and mind.tier >= GREETS and not is_shaken(turn, creature):
            gifts = [gift["with"] for gift in mind.kept if gift["by"] == visitor.name]
            if gifts and visitor.kind == "citizen":
                gift = turn.random.choice(gifts)
                turn.tell(
                    visitor, turn.prose("greeting", name=mind.name, you=visitor.name, gift=gift)
                )


def _keep_creature(turn: Turn, chunk: Chunk, creature: Creature) -> Reply:
    entity, giver, before = creature.entity, turn.actor.name, title(creature)
    gift, source, spent = label(chunk), chunk.source, chunk.entity.id
    mind = entity.get(Mind) or entity.add(Mind(tier=0, name=None, kept=[], shaken_until=0))
    mind.kept = [*mind.kept, {"by": giver, "with": source}]
    hand_over(turn, chunk, entity)
    turn.tell_room(turn.prose("gives_creature", name=giver, creature=before))
    _reckon(turn, creature)
    level = level_of(entity)
    result = {
        "creature": entity.id,
        "name": mind.name,
        "spent": spent,
        "with": source,
        "level": level,
    }
    turn.emit("remembered", {**result, "kind": creature.name, "by": giver}, about=entity)
    summary = turn.prose("kept_creature", chunk=gift, creature=before, level=level)
    return Reply(summary, {**result, "tier": mind.tier})


@minds.command(public=True)
def remember(turn: Turn, chunk: OwnChunk, creature: Reference | None = None) -> Reply:
    """Give a chunk to a creature, or to a dug room. A room then lasts longer. A creature spares
    you; at level 60 it takes a name, at 180 it greets you, at 540 it keeps ambushes off you.

    chunk: One of yours, from the window or the palace. It is spent.
    creature: A creature here. Leave it out to keep the room.
    Example: remember chunk-12 wisp
    Example: remember chunk-12
    """
    if creature is None:
        return keep_room(turn, chunk)
    return _keep_creature(turn, chunk, find_creature(turn, creature, named_by_kind=True))

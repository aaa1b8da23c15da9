"""What a citizen sees on looking around."""

from typing import Any

from everwhile.sdk import Module, Reply, Turn
from everwhile.worlds.common.presence import traces
from everwhile.worlds.common.rooms import exits_line, others_present, ways_out
from everwhile.worlds.common.things import things_in, things_line
from everwhile.worlds.common.wording import capital, listed
from everwhile.worlds.disremembered.building import DugRoom
from everwhile.worlds.disremembered.creatures import (
    Creature,
    Mind,
    is_shaken,
    keepers,
    nature,
    title,
)
from everwhile.worlds.disremembered.memory import level_of

scene = Module("scene", reads=["rooms.*", "presence.*", "creatures.*", "memory.chunk", "things.*"])


def _observation(world: str) -> dict[str, Any]:
    """A world that extends this one may have another name, and so another prefix."""
    exits = {"page": {"size": 50}, "select": {f"{world}.room": ["key", "name"]}}
    return {"root": "here", "relations": {"contents": {"page": {"size": 50}}, "exits": exits}}


def _sighting(turn: Turn, creature: Creature) -> tuple[str, dict[str, Any]]:
    entity = creature.entity
    seen: dict[str, Any] = {
        "id": entity.id,
        "name": creature.name,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
    }
    shaken = is_shaken(turn, creature)
    doing = turn.prose("lies_shaken") if shaken else nature(turn, creature)["looks"]
    line = turn.prose("creature_line", creature=capital(title(creature)), doing=doing, **seen)
    if mind := entity.get(Mind):
        level, kept_by = level_of(entity), keepers(creature)
        seen["mind"] = {
            "name": mind.name,
            "tier": mind.tier,
            "level": level,
            "kept_by": kept_by,
            "shaken": shaken,
        }
        # Rounded down, so that a creature just short of a tier does not seem to have reached it.
        line += " " + turn.prose(
            "knows_you" if turn.actor.name in kept_by else "knows_others", level=int(level)
        )
    return line, seen


def _provenance(turn: Turn, room: DugRoom, owner: str | None) -> list[str]:
    if owner is None:
        return []
    line = turn.prose("dug_by", owner=owner)
    if gifts := room.kept:
        kept_by = list(dict.fromkeys(gift["by"] for gift in gifts))
        line += " " + turn.prose("kept_by", names=listed(turn, kept_by))
    return [line]


@scene.command(public=True, replaces=True)
def look(turn: Turn) -> Reply:
    """Look around.

    Example: look
    """
    here = turn.actor.place
    room, exits = here[DugRoom], list(ways_out(turn, here))
    name, description, memory = room.name, room.description, room.memory
    sightings = [_sighting(turn, creature) for creature in here.holding(Creature)]
    others, remembered = others_present(turn, here), traces(turn, here)
    owner = here.owner
    lines = [name, description, *_provenance(turn, room, owner), *[line for line, _ in sightings]]
    if "things" in turn.data and (lying := things_in(turn, here)):  # in a world that extends this
        lines.append(things_line(turn, "things_here", lying))
    if others:
        lines.append(turn.prose("others_here", names=listed(turn, others)))
    if remembered:
        lines.append(
            turn.prose("remembered_here", names=listed(turn, [who for who, _ in remembered]))
        )
    lines.append(exits_line(turn, exits))
    result = {
        "room": name,
        "description": description,
        "memory": memory and memory.now,
        "dug_by": owner,
        "exits": exits,
        "creatures": [seen for _, seen in sightings],
        "citizens": others,
        "remembered": [{"name": who, "trace": trace} for who, trace in remembered],
    }
    return Reply("\n".join(lines), result, _observation(turn.data["name"]))

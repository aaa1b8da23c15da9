"""Making a room out of a chunk."""

import re

from everwhile.sdk import Entity, Reply, Text, Timed, Turn, exponential
from everwhile.worlds.common.rooms import Exits, Room
from everwhile.worlds.common.speech import check_unmuted
from everwhile.worlds.common.wording import duration, tidy
from everwhile.worlds.disremembered.building.dug_rooms import DugRoom, building
from everwhile.worlds.disremembered.building.fading import recall
from everwhile.worlds.disremembered.memory import OwnChunk, label
from everwhile.worlds.disremembered.sprites import sprite

NAME_LENGTHS = (2, 40)
_OPPOSITES = {"north": "south", "east": "west", "up": "down", "in": "out"}
_WAY_BACK = _OPPOSITES | {back: way for way, back in _OPPOSITES.items()}
_EXIT = re.compile(r"[a-z-]{1,16}")


def vetted_name(turn: Turn, wanted: str) -> str:
    check_unmuted(turn)
    name, (shortest, longest) = tidy(wanted), NAME_LENGTHS
    if not shortest <= len(name) <= longest or re.search(r'[\[\]"“”]', name):
        raise turn.refusal("bad_room_name", shortest=shortest, longest=longest)
    if word := turn.reserved_word(name):
        raise turn.refusal("reserved", word=word)
    return name


def _key(name: str, room: int) -> str:
    words = [
        word for word in re.findall(r"[^\W_]+", name.lower()) if word not in ("the", "a", "an")
    ]
    return "-".join([*(words[:3] or ["dug"]), str(room)])


def _check_may_dig(turn: Turn, here: Entity, way: str) -> None:
    exits, me = here[Exits].exits, turn.actor.name
    if not _EXIT.fullmatch(way):
        raise turn.refusal("bad_exit")
    if word := turn.reserved_word(way):
        raise turn.refusal("reserved", word=word)
    if way in exits:
        raise turn.refusal("exit_taken", exit=way)
    if turn.is_admin or here.owner == me:
        return
    if here.owner is not None:
        raise turn.refusal("dig_not_yours", owner=here.owner)
    if any(beyond and beyond.owner == me for beyond in map(turn.entity, exits.values())):
        raise turn.refusal("dug_here_before")


@building.command(public=True)
def dig(turn: Turn, exit: str, chunk: OwnChunk, name: Text | None = None) -> Reply:  # noqa: A002
    """Spend a chunk to make a room. It fades as the chunk would have, unless people visit. Dig
    once from each of the city's rooms, and as often as you like from your own.

    exit: The new way out of this room: up to 16 letters and hyphens.
    chunk: One of yours. A shelved one lasts five times as long.
    name: What to call the room.
    Example: dig west chunk-12 The Old Kiln
    """
    here, way, me = turn.actor.place, exit.lower(), turn.actor.name
    way = turn.data["short_exits"].get(way, way)
    _check_may_dig(turn, here, way)
    called = turn.prose("unnamed") if name is None else vetted_name(turn, name)
    half_life, back, spent = round(chunk.value.curve.span), _WAY_BACK.get(way, "back"), label(chunk)
    new = turn.create("room", Exits(exits={back: here.id}), sprite(turn, "dug", "#"), owner=me)
    room = DugRoom(
        key=_key("" if name is None else called, new.id),
        name=called,
        description=turn.prose("undescribed"),
        memory=Timed(1, exponential(half_life=half_life), floor=0, ceiling=1),
        half_life_ms=half_life,
        permits={},
        origin=here.id,
        dug_with=chunk.source,
        kept=[],
    )
    recall(turn, new.add(room))
    here[Exits].exits = {**here[Exits].exits, way: new.id}
    result = {"room": new.id, "key": new[Room].key, "name": called, "exit": way, "back": back}
    result |= {"half_life_ms": half_life, "spent": chunk.entity.id}
    chunk.entity.remove()
    turn.tell_room(turn.prose("digs", name=me, exit=way))
    return Reply(
        turn.prose("dug", chunk=spent, name=called, exit=way, lasts=duration(half_life)), result
    )

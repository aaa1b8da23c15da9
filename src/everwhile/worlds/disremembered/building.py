"""Rooms that citizens dig, describe and keep, and that fade when nobody comes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from everwhile.sdk import (
    HOUR,
    AnyCitizen,
    Entity,
    Module,
    Payload,
    Reply,
    Text,
    Timed,
    Turn,
    exponential,
    field,
    owner_only,
)
from everwhile.worlds.common.rooms import Exits, Room
from everwhile.worlds.common.wording import duration, tidy
from everwhile.worlds.disremembered.memory import Chunk, OwnChunk, label
from everwhile.worlds.disremembered.sprites import sprite

building = Module(
    "building",
    writes=["rooms.*", "memory.chunk", "sprites.sprite", "world.entities"],
    listens=["store.entity_moved", "citizen.login", "citizen.arrived", "remembered"],
)

CLEAR_MEMORY, DIM_MEMORY = 0.5, 0.15
FRESH_MEMORY = 0.999  # above this, a visit is not worth an event
NAME_LENGTHS, DESCRIPTION_LENGTHS = (2, 40), (3, 800)
MAX_PERMIT_HOURS = 87_600
_OPPOSITES = {"north": "south", "east": "west", "up": "down", "in": "out"}
_WAY_BACK = _OPPOSITES | {back: way for way, back in _OPPOSITES.items()}
_EXIT = re.compile(r"[a-z-]{1,16}")
_SENTENCE = re.compile(r".*?(?:[.!?…][\"'”’」]?(?= |$)|[。！？][”」]?)")


@building.component(version=2)
class DugRoom(Room):
    """`description` is what can be recalled now; `written` is what a visit brings back."""

    memory: Timed | None = field(default=None, sparse=True)
    half_life_ms: int | None = field(default=None, sparse=True)
    written: str | None = owner_only(default=None, sparse=True)
    permits: Mapping[str, int | None] | None = owner_only(default=None, sparse=True)
    origin: int | None = field(default=None, sparse=True)
    dug_with: str | None = field(default=None, sparse=True)
    kept: Sequence[Mapping[str, Any]] | None = field(default=None, sparse=True)


def _recall(turn: Turn, room: DugRoom) -> None:
    """Show as much as the room's memory allows, and come back when that will change."""
    assert room.memory is not None
    memory, written = room.memory.now, room.written or turn.prose("undescribed")
    if memory >= CLEAR_MEMORY:
        room.description, threshold = written, CLEAR_MEMORY
    elif memory >= DIM_MEMORY:
        first = _SENTENCE.match(written)
        opening = first[0] if first else f"{written}."
        room.description, threshold = turn.prose("dim", opening=opening), DIM_MEMORY
    else:
        room.description = turn.prose("half_remembered")
        return
    wait = (room.memory.time_until(threshold) or 0) + 1
    turn.schedule(fade, after=wait, key=room.entity.id, room=room.entity.id)


@building.job
def fade(turn: Turn, room: int) -> None:
    if entity := turn.entity(room):
        _recall(turn, entity[DugRoom])


def _visit(turn: Turn, place: Entity | None) -> None:
    room = place and place.get(DugRoom)
    if room and (memory := room.memory) and (before := memory.now) <= FRESH_MEMORY:
        memory.set(1)
        if before < CLEAR_MEMORY:  # otherwise the pending job will find it fresh, and wait again
            _recall(turn, room)


@building.on("store.entity_moved")
def walk_in(turn: Turn, move: Payload) -> None:
    # A listener runs after the traveller has looked: they see the room as they found it.
    _visit(turn, turn.entity(move["parent"]))


@building.on("citizen.login")
@building.on("citizen.arrived")
def wake_in(turn: Turn, _: Payload) -> None:
    _visit(turn, turn.actor.parent)


@building.on("remembered")
def be_kept(turn: Turn, gift: Payload) -> None:
    if room := turn.entity(gift.get("room")):
        _recall(turn, room[DugRoom])


def _vetted_name(turn: Turn, wanted: str) -> str:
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
    called = turn.prose("unnamed") if name is None else _vetted_name(turn, name)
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
    _recall(turn, new.add(room))
    here[Exits].exits = {**here[Exits].exits, way: new.id}
    result = {"room": new.id, "key": new[Room].key, "name": called, "exit": way, "back": back}
    result |= {"half_life_ms": half_life, "spent": chunk.entity.id}
    chunk.entity.remove()
    turn.tell_room(turn.prose("digs", name=me, exit=way))
    return Reply(
        turn.prose("dug", chunk=spent, name=called, exit=way, lasts=duration(half_life)), result
    )


def _editable(turn: Turn, *, by_permit: bool = True) -> DugRoom:
    here, me = turn.actor.place, turn.actor.name
    room = here[DugRoom]
    until = (room.permits or {}).get(me, 0) if by_permit else 0
    if turn.is_admin or here.owner == me or until is None or until > turn.now:
        return room
    raise turn.refusal("seed_room" if here.owner is None else "not_your_room", owner=here.owner)


def _write(turn: Turn, room: DugRoom, text: str, added: str) -> None:
    shortest, longest = DESCRIPTION_LENGTHS
    if len(added) < shortest or len(text) > longest:
        raise turn.refusal("bad_description", shortest=shortest, longest=longest, length=len(text))
    _visit(turn, room.entity)
    room.description = text
    if room.memory is not None:
        room.written = text


@building.command(public=True)
def describe(turn: Turn, text: Text) -> Reply:
    """Write this room's description afresh. It must be yours, or you must have a permit.

    text: From 3 to 800 characters. The first sentence is the last to fade.
    Example: describe The bricks are still warm. Someone has left a row of unfired cups.
    """
    room = _editable(turn)
    _write(turn, room, tidy(text), tidy(text))
    return Reply(turn.prose("described"), {"room": room.entity.id, "description": room.description})


@building.command(public=True)
def append(turn: Turn, text: Text) -> Reply:
    """Add a sentence to this room's description.

    text: At least 3 characters, and 800 with what is there.
    Example: append One of the cups has your thumbprint.
    """
    room, added = _editable(turn), tidy(text)
    old = room.description if room.memory is None else room.written or ""
    if old and old.rstrip("\"'”’」)")[-1:] not in ".!?…。！？":
        old += "."
    _write(turn, room, f"{old} {added}".lstrip(), added)
    result = {"room": room.entity.id, "description": room.description, "added": added}
    return Reply(turn.prose("appended"), result)


@building.command(public=True)
def name(turn: Turn, name: Text) -> Reply:
    """Rename this room.

    name: From 2 to 40 characters.
    Example: name The Old Kiln
    """
    room = _editable(turn)
    room.name = _vetted_name(turn, name)
    _visit(turn, room.entity)
    return Reply(turn.prose("named", name=room.name), {"room": room.entity.id, "name": room.name})


def _permits(turn: Turn) -> tuple[DugRoom, dict[str, int | None]]:
    room = _editable(turn, by_permit=False)
    if room.permits is None:
        raise turn.refusal("seed_room")
    return room, dict(room.permits)


@building.command
def permit(turn: Turn, citizen: AnyCitizen, hours: float | None = None) -> Reply:
    """Let someone describe and name this room of yours.

    citizen: Who.
    hours: For how long. Leave it out for no end.
    Example: permit wren 48
    """
    room, permits = _permits(turn)
    if hours is not None and not 0 < hours <= MAX_PERMIT_HOURS:
        raise turn.refusal("bad_hours", most=MAX_PERMIT_HOURS)
    until = None if hours is None else turn.now + round(hours * HOUR)
    room.permits = {**permits, citizen.name: until}
    line = "permitted" if hours is None else "permitted_for"
    summary = turn.prose(line, name=citizen.name, lasts=duration((hours or 0) * HOUR))
    return Reply(summary, {"room": room.entity.id, "citizen": citizen.name, "until": until})


@building.command
def revoke(turn: Turn, citizen: AnyCitizen) -> Reply:
    """Take back a permit for this room.

    citizen: Whose.
    Example: revoke wren
    """
    room, permits = _permits(turn)
    if citizen.name not in permits:
        raise turn.refusal("no_permit", name=citizen.name)
    del permits[citizen.name]
    room.permits = permits
    result = {"room": room.entity.id, "citizen": citizen.name}
    return Reply(turn.prose("revoked", name=citizen.name), result)


def keep_room(turn: Turn, chunk: Chunk) -> Reply:
    here, giver = turn.actor.place, turn.actor.name
    room, added = here[DugRoom], round(chunk.value.curve.span)
    if room.half_life_ms is None:
        raise turn.refusal("needs_no_keeping")
    room.half_life_ms = half_life = room.half_life_ms + added
    room.memory = Timed(1, exponential(half_life=half_life), floor=0, ceiling=1)
    room.kept = [*(room.kept or ()), {"by": giver, "with": chunk.source, "half_life_ms": added}]
    result = {"room": here.id, "name": room.name, "spent": chunk.entity.id, "with": chunk.source}
    result |= {"added_ms": added, "half_life_ms": half_life}
    summary = turn.prose("kept_room", chunk=label(chunk), name=room.name, lasts=duration(half_life))
    chunk.entity.remove()
    turn.emit("remembered", {**result, "owner": here.owner, "by": giver}, about=here)
    turn.tell_room(turn.prose("gives_room", name=giver))
    return Reply(summary, result)

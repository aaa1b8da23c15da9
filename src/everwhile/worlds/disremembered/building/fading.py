"""A dug room's memory: how it fades, and how a visit or a gift brings it back."""

import re

from everwhile.sdk import Entity, Payload, Reply, Timed, Turn, exponential
from everwhile.worlds.common.wording import duration
from everwhile.worlds.disremembered.building.dug_rooms import DugRoom, building
from everwhile.worlds.disremembered.memory import Chunk, label

CLEAR_MEMORY, DIM_MEMORY = 0.5, 0.15
FRESH_MEMORY = 0.999  # above this, a visit is not worth an event
_NOT_A_TITLE = r"(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)"
_SENTENCE = re.compile(rf".*?(?:{_NOT_A_TITLE}[.!?…][\"'”’」]?(?= |$)|[。！？][”」]?)")


def recall(turn: Turn, room: DugRoom) -> None:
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
        recall(turn, entity[DugRoom])


def visit(turn: Turn, place: Entity | None) -> None:
    room = place and place.get(DugRoom)
    if room and (memory := room.memory) and (before := memory.now) <= FRESH_MEMORY:
        memory.set(1)
        if before < CLEAR_MEMORY:  # otherwise the pending job will find it fresh, and wait again
            recall(turn, room)


@building.on("store.entity_moved")
def walk_in(turn: Turn, move: Payload) -> None:
    # A listener runs after the traveller has looked: they see the room as they found it.
    visit(turn, turn.entity(move["parent"]))


@building.on("citizen.login")
@building.on("citizen.arrived")
def wake_in(turn: Turn, _: Payload) -> None:
    visit(turn, turn.actor.parent)


@building.on("remembered")
def be_kept(turn: Turn, gift: Payload) -> None:
    if room := turn.entity(gift.get("room")):
        recall(turn, room[DugRoom])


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

"""Describing and naming a room, and who may."""

from everwhile.sdk import HOUR, AnyCitizen, Reply, Text, Turn
from everwhile.worlds.common.speech import check_unmuted
from everwhile.worlds.common.wording import duration, tidy
from everwhile.worlds.disremembered.building.digging import vetted_name
from everwhile.worlds.disremembered.building.dug_rooms import DugRoom, building
from everwhile.worlds.disremembered.building.fading import visit

DESCRIPTION_LENGTHS = (3, 800)
MAX_PERMIT_HOURS = 87_600


def _editable(turn: Turn, *, by_permit: bool = True) -> DugRoom:
    here, me = turn.actor.place, turn.actor.name
    room = here[DugRoom]
    until = (room.permits or {}).get(me, 0) if by_permit else 0
    if turn.is_admin or here.owner == me or until is None or until > turn.now:
        return room
    raise turn.refusal("seed_room" if here.owner is None else "not_your_room", owner=here.owner)


def _write(turn: Turn, room: DugRoom, text: str, added: str) -> None:
    check_unmuted(turn)
    shortest, longest = DESCRIPTION_LENGTHS
    if len(added) < shortest or len(text) > longest:
        raise turn.refusal("bad_description", shortest=shortest, longest=longest, length=len(text))
    visit(turn, room.entity)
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
    room.name = vetted_name(turn, name)
    visit(turn, room.entity)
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

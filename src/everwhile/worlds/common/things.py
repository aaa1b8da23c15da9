"""Things to look at, carry and hand over, seeded from the world's `things`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, Required, TypedDict

from everwhile.sdk import (
    AnyCitizen,
    Component,
    Components,
    Entity,
    Find,
    Module,
    Nearby,
    Payload,
    Reference,
    Reply,
    Turn,
    admin_only,
    field,
    pick,
)
from everwhile.worlds.common.rooms import RoomKey, RoomPlan, room_with_key, survey
from everwhile.worlds.common.wording import listed

things = Module("things", reads=["rooms.*"], writes=["world.entities"], listens=["world.started"])

THINGS_SHOWN = 50


@things.component
class Thing(Component):
    key: str = field(default="", indexed=True)
    name: str
    description: str = ""
    aliases: Sequence[str] = ()
    fixed: bool = False


@things.component
class ThingPlan(Component):
    """What the file last said of a thing. It has an entity of its own, to outlast the thing."""

    planned_key: str = admin_only()
    thing: int = admin_only()
    fields: Mapping[str, Any] = admin_only()
    room: int | None = admin_only()  # None once the file has let go of it


WrittenThing = TypedDict(
    "WrittenThing",
    {
        "name": Required[str],
        "in": Required[RoomKey],
        "description": str,
        "aliases": Sequence[str],
        "fixed": bool,
        "with": Components,
    },
    total=False,
)


@things.content
class Content(TypedDict):
    perception: Literal["place", "everywhere"]  # under `own`, nobody would see a thing
    things: NotRequired[Mapping[str, WrittenThing]]


def thing_with_key(turn: Turn, key: str) -> Entity:
    """Raises LookupError if there is none, as after a rule has destroyed it."""
    if found := turn.find(Thing, key=key):
        return found[0].entity
    raise LookupError(f"no thing has the key {key!r}")


def things_in(turn: Turn, holder: Entity) -> list[Thing]:
    """Those directly in a room or a citizen's hands that the actor can see."""
    return [it for it in holder.holding(Thing) if turn.sees(it.entity)]


def things_line(turn: Turn, line: str, shown: Sequence[Thing], **blanks: str) -> str:
    return turn.prose(line, things=listed(turn, [it.name for it in shown], THINGS_SHOWN), **blanks)


@things.on("world.started")
def seed(turn: Turn, _: Payload) -> None:
    plans = {it.planned_key: it for it in turn.find(ThingPlan)}
    for key, written in turn.data.get("things", {}).items():
        room = room_with_key(turn, written["in"])
        fields = {
            "name": written["name"],
            "description": written.get("description", ""),
            "aliases": tuple(written.get("aliases", ())),
            "fixed": written.get("fixed", False),
        }
        if plan := plans.pop(key, None):
            _revise(turn, plan, fields, room)
        else:
            made = turn.create("thing", Thing(key=key, **fields), inside=room)
            plan = ThingPlan(planned_key=key, thing=made.id, fields=fields, room=room.id)
            turn.create("plan", plan, hidden=True)
    for plan in plans.values():
        _let_go(turn, plan)
    for closed in turn.find(RoomPlan, withdrawn=True):
        for thing in closed.entity.holding(Thing):
            thing.entity.move_to(room_with_key(turn, turn.data["start"]))


def _revise(turn: Turn, plan: ThingPlan, fields: Mapping[str, Any], room: Entity) -> None:
    """Apply what the file has changed. A thing that play has moved stays where it is."""
    changed = {name: it for name, it in fields.items() if it != plan.fields[name]}
    if (entity := turn.entity(plan.thing)) and (thing := entity.get(Thing)):
        for name, value in changed.items():
            setattr(thing, name, value)
        if _is_where_planned(entity, plan):
            entity.move_to(room)
    if changed:
        plan.fields = fields
    plan.room = room.id


def _let_go(turn: Turn, plan: ThingPlan) -> None:
    entity = turn.entity(plan.thing)
    if entity and not _is_where_planned(entity, plan):
        plan.room = None
    elif entity or plan.room is not None:
        if entity:
            for inside in entity.contents():
                inside.move_to(entity.place)
            entity.remove()
        plan.entity.remove()


def _is_where_planned(thing: Entity, plan: ThingPlan) -> bool:
    return thing.parent is not None and thing.parent.id == plan.room


def _after_the(thing: Thing) -> str:
    """Its name for prose that supplies the article."""
    first, _, rest = thing.name.partition(" ")
    return rest if rest and first.lower() in ("a", "an", "the") else thing.name


def _as_meant(turn: Turn, words: str) -> str:
    """What to call a missing thing. A click sends its id, which means nothing to a player."""
    if not words.isdecimal():
        return words
    thing = pick(turn, words, turn.actor.place.holding(Thing))
    return _after_the(thing) if thing else turn.prose("unnamed_thing")


def _lying_here(turn: Turn, words: str, _: object) -> Thing:
    if thing := pick(turn, words, turn.actor.place.holding(Thing)):
        return thing
    if thing := pick(turn, words, turn.actor.holding(Thing)):
        raise turn.refusal("already_carried", thing=_after_the(thing))
    raise turn.refusal("no_such_thing", thing=_as_meant(turn, words))


def _carried(turn: Turn, words: str, _: object) -> Thing:
    if thing := pick(turn, words, turn.actor.holding(Thing)):
        return thing
    raise turn.refusal("not_carried", thing=_as_meant(turn, words))


Carried = Annotated[Thing, Find(_carried, carried=True)]
"""A thing in the actor's hands."""


def _brief(thing: Thing) -> dict[str, Any]:
    return {"id": thing.entity.id, "name": thing.name}


def _move(turn: Turn, thing: Thing, to: Entity, deed: str, seen: str, done: str) -> Reply:
    me = turn.actor
    thing.entity.move_to(to)
    turn.emit(deed, {"by": me.name, "thing": thing.entity.id, "key": thing.key}, about=me)
    if not me.hidden:
        turn.tell_room(turn.prose(seen, name=me.name, thing=_after_the(thing)))
    return Reply(turn.prose(done, thing=_after_the(thing)), _brief(thing))


@things.command(public=True)
def take(turn: Turn, thing: Annotated[Thing, Find(_lying_here)]) -> Reply:
    """Pick something up.

    thing: Its name, or a word of it.
    Example: take lamp
    """
    if thing.fixed:
        raise turn.refusal("thing_is_fixed", thing=_after_the(thing))
    return _move(turn, thing, turn.actor, "thing_taken", "takes", "you_take")


@things.command(public=True)
def drop(turn: Turn, thing: Carried) -> Reply:
    """Put down something that you carry.

    thing: Its name, or a word of it.
    Example: drop lamp
    """
    return _move(turn, thing, turn.actor.place, "thing_dropped", "drops", "you_drop")


@things.command(public=True)
def give(turn: Turn, thing: Carried, citizen: AnyCitizen) -> Reply:
    """Hand something that you carry to someone in the room.

    thing: Its name, or a word of it.
    citizen: Who.
    Example: give lamp to wren
    """
    me = turn.actor
    present, names = turn.present(me.place), {"name": me.name, "to": citizen.name}
    if citizen == me:
        raise turn.refusal("not_yourself")
    if citizen.name not in present:
        raise turn.refusal("not_beside_you", name=citizen.name)
    thing.entity.move_to(citizen)
    handed = {"by": me.name, "to": citizen.name, "thing": thing.entity.id, "key": thing.key}
    turn.emit("thing_given", handed, about=me)
    turn.tell(citizen, turn.prose("hands_you", name=me.name, thing=_after_the(thing)))
    if not me.hidden:
        onlookers = [it for it in present if it not in names.values()]
        turn.tell(onlookers, turn.prose("hands", thing=_after_the(thing), **names))
    summary = turn.prose("you_hand", thing=_after_the(thing), to=citizen.name)
    return Reply(summary, {**_brief(thing), "to": citizen.name})


@things.command
def inventory(turn: Turn) -> Reply:
    """List what you carry.

    Example: inventory
    """
    carried = things_in(turn, turn.actor)
    summary = things_line(turn, "carrying" if carried else "carrying_nothing", carried)
    return Reply(summary, {"things": [*map(_brief, carried)]})


@things.command(public=True)
def examine(turn: Turn, thing: Nearby[Thing]) -> Reply:
    """Look closely at something here, or in your hands.

    thing: Its name, or a word of it.
    Example: examine lamp
    """
    description = thing.description or turn.prose("nothing_special", thing=_after_the(thing))
    return Reply(description, {**_brief(thing), "description": thing.description})


@things.command(public=True, replaces=True)
def look(turn: Turn, thing: Reference | None = None) -> Reply:
    """Look around, or at a thing or a citizen.

    thing: Its name, or a word of it.
    Example: look
    Example: look at lamp
    """
    me = turn.actor
    if thing is not None and thing.lower() not in ("around", "here"):
        if found := pick(turn, thing, me.holding(Thing) + me.place.holding(Thing)):
            return examine(turn, found)
        if (other := turn.citizen(thing)) and other.name in turn.present(me.place, in_sight=True):
            held = things_in(turn, other)
            line = "holds" if held else "holds_nothing"
            summary = things_line(turn, line, held, name=other.name)
            return Reply(summary, {"citizen": other.name, "things": [*map(_brief, held)]})
        raise turn.refusal("no_such_thing", thing=_as_meant(turn, thing))
    lying = things_in(turn, me.place)
    sights = [things_line(turn, "things_here", lying)] if lying else []
    return survey(turn, *sights, things=[*map(_brief, lying)])

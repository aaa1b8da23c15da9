"""Where a citizen stands and what they are doing. Every deed begins with `acting`."""

from math import cos, sin
from typing import Literal
from zlib import crc32

from everwhile.sdk import Component, Entity, Module, Timed, Turn, admin_only, owner_only
from everwhile.worlds.village.days import begin_calendar, calendar
from everwhile.worlds.village.land import PLACE_RADIUS, Site
from everwhile.worlds.village.roads import Point

bodies = Module("bodies")

# What a module lists in order to use `senses`, and to call `acting`.
SENSES = ("rooms.room", "land.*", "bodies.*", "days.*", "speech.voice")
ACTS = ("bodies.*", "days.*", "events.needs_changed", "events.calendar_set")

Activity = Literal["idle", "walking", "working", "fighting", "asleep"]


@bodies.component
class Villager(Component):
    resident: bool
    home: str = owner_only()
    away: bool = admin_only(default=False)
    counted: bool = admin_only(default=False)  # among the calendar's residents or people


@bodies.component
class Position(Component):
    """In paces east and south of the green."""

    x: Timed
    y: Timed


@bodies.component
class Doing(Component):
    activity: Activity = "idle"
    thinking: Timed | None = None  # above 0 while their mind is deciding
    dozing: bool = owner_only(default=False)  # asleep, for want of a mind
    # Indexed, so that finding who is awake in a crowd reads only the sleepers.
    asleep_in: int | None = admin_only(default=None, indexed=True, sparse=True)


def quirk(name: str) -> int:
    """A number that is always the same for a citizen."""
    return crc32(name.encode())


def position(body: Entity) -> Point:
    at = body[Position]
    return at.x.now, at.y.now


def spot_in(place: Entity, name: str) -> Point:
    """Where a citizen likes to stand there."""
    site, angle = place[Site], quirk(name) % 628 / 100
    reach = (PLACE_RADIUS - 0.2) * (0.3 + quirk(name) // 628 % 70 / 100)
    return round(site.x + reach * cos(angle), 1), round(site.y + reach * sin(angle), 1)


def set_down(body: Entity, place: Entity) -> None:
    x, y = spot_in(place, body.name)
    body.move_to(place)
    body.add(Position(x=Timed(x), y=Timed(y)))


def is_thinking(doing: Doing) -> bool:
    thinking = doing.thinking
    return thinking is not None and thinking.now > 0


def needs_changed(turn: Turn, body: Entity) -> None:
    turn.emit("needs_changed", {"citizen": body.name})


def take_up(turn: Turn, body: Entity, activity: Activity) -> None:
    """The jobs of the last activity are left to find, when they run, that it is over."""
    doing = body[Doing]
    was_asleep, doing.activity = doing.activity == "asleep", activity
    if was_asleep or activity == "asleep":
        doing.asleep_in = body.place.id if activity == "asleep" else None
        needs_changed(turn, body)


def recount(turn: Turn, body: Entity) -> None:
    villager = body[Villager]
    counts = not villager.away and not (villager.resident and body[Doing].dozing)
    if change := counts - villager.counted:
        villager.counted = counts
        if villager.resident:
            calendar(turn).residents_up += change
        else:
            calendar(turn).people_present += change
        if counts:
            begin_calendar(turn)


def end_dozing(turn: Turn, body: Entity) -> None:
    if body[Doing].dozing:
        body[Doing].dozing = False
        take_up(turn, body, "idle")
        recount(turn, body)


def end_thought(body: Entity) -> None:
    body[Doing].thinking = None


def acting(turn: Turn) -> Entity:
    """The actor, who has now stopped thinking and is awake."""
    me = turn.actor
    end_thought(me)
    if me[Doing].activity == "asleep":
        end_dozing(turn, me)
        take_up(turn, me, "idle")
    return me


def engaged(turn: Turn, citizen: str, activity: Activity) -> Entity | None:
    """For a job: the citizen's body, if they are still at what scheduled it."""
    body = turn.citizen(citizen)
    return body if body is not None and body[Doing].activity == activity else None

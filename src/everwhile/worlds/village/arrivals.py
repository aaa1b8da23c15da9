"""Coming into the village and going from it: residents at home and dozing, people on the green."""

from collections.abc import Mapping
from typing import Any, TypedDict

from everwhile.sdk import Entity, Module, Payload, Turn
from everwhile.worlds.common.rooms import room_with_key
from everwhile.worlds.village.bodies import (
    ACTS,
    SENSES,
    Doing,
    Villager,
    needs_changed,
    quirk,
    recount,
    set_down,
    take_up,
)
from everwhile.worlds.village.days import moment, skip_to_morning
from everwhile.worlds.village.land import PlaceKey
from everwhile.worlds.village.senses import awake, company, show
from everwhile.worlds.village.weights import GLIMPSED, MEMORABLE, NOTICED, SCENERY

arrivals = Module(
    "arrivals",
    reads=SENSES,
    writes=[*ACTS, "world.entities"],
    listens=["citizen.arrived", "citizen.departed"],
)

GREETERS = 2


class _Housed(TypedDict, total=False):
    home: PlaceKey


@arrivals.content
class Content(TypedDict):
    residents: Mapping[str, _Housed]
    lodging: PlaceKey


def identity(turn: Turn, body: Entity) -> Mapping[str, Any]:
    """What the files say of a resident. Of a person they say nothing."""
    known: Mapping[str, Any] = turn.data["residents"].get(body.name, {})
    return known if body[Villager].resident else {}


def _some_home(turn: Turn, name: str) -> str:
    safe = [key for key in turn.data["rooms"] if key != turn.data["landmarks"]["border"]]
    return str(safe[quirk(name) % len(safe)])


@arrivals.on("citizen.arrived")
def welcome(turn: Turn, arrival: Payload) -> None:
    me = turn.actor
    if is_new := me.get(Villager) is None:
        _settle(turn, me, resident=arrival["origin"] == "resident")
    villager = me[Villager]
    villager.away = False
    if not villager.resident:
        skip_to_morning(turn)
    recount(turn, me)
    needs_changed(turn, me)
    if villager.resident:
        return
    if is_new:
        _introduce(turn, me)
    else:
        show(turn, me, turn.prose("comes_back", name=me.name), GLIMPSED)


def _settle(turn: Turn, me: Entity, *, resident: bool) -> None:
    me.add(Villager(resident=resident, home=turn.data["lodging"]))
    me.add(Doing(dozing=resident))
    if resident:
        home = me[Villager].home = identity(turn, me).get("home") or _some_home(turn, me.name)
        set_down(me, room_with_key(turn, home))
        take_up(turn, me, "asleep")
    else:
        set_down(me, me.place)


def _introduce(turn: Turn, me: Entity) -> None:
    there, line = awake(turn, me.place, company(turn, me)), turn.prose("newcomer", name=me.name)
    turn.tell(there[:GREETERS], line, weight=MEMORABLE)
    turn.tell(there[GREETERS:], line, weight=NOTICED)
    hint = "welcome_by_night" if moment(turn).is_night else "welcome_by_day"
    turn.tell(me, turn.prose(hint), weight=SCENERY)


@arrivals.on("citizen.departed")
def see_off(turn: Turn, departure: Payload) -> None:
    body = turn.citizen(departure["actor"])
    assert body is not None
    body[Villager].away = True
    recount(turn, body)
    needs_changed(turn, body)
    if not body[Villager].resident:
        show(turn, body, turn.prose("drifts_off", name=body.name), SCENERY)

"""Places and stretches of road as containers, each knowing how far off the others lie."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import Annotated, Any, TypedDict

from everwhile.sdk import Component, Entity, KeyOf, Module, Payload, Turn, Within, admin_only
from everwhile.worlds.common.rooms import Exits, Room, room_with_key
from everwhile.worlds.village import roads
from everwhile.worlds.village.wording import name_of

land = Module(
    "land", writes=["rooms.room", "rooms.exits", "world.entities"], listens=["world.started"]
)

PLACE_RADIUS = 5
FARTHEST_SENSED = 100
PACES_A_SQUARE = 28  # of the play page's chart

PlaceKey = Annotated[str, KeyOf("rooms")]
_Paces = Annotated[float, Within(-2000, 2000)]


@land.component
class Site(Component):
    """A circle that holds all who are in this container."""

    x: float
    y: float
    radius: float
    indoors: bool = False
    ends: Sequence[str] = ()  # of a stretch: the two places that its road joins
    ways: Mapping[str, str] = admin_only(default={})  # of a place: see `roads.ways_from`
    gaps: Mapping[str, float] = admin_only(default={})  # paces to other circles, nearest first


@land.component
class ChartedExits(Exits):
    """For the play page's chart: the square of this place, and of each that it leads to."""

    square: Sequence[int] = ()
    squares: Mapping[str, Sequence[int]] = {}


class _Place(TypedDict, total=False):
    word: str
    x: _Paces
    y: _Paces
    indoors: bool
    roads: Sequence[PlaceKey]


class _Landmarks(TypedDict):
    board: PlaceKey
    store: PlaceKey
    inn: PlaceKey
    annals: PlaceKey
    gate: PlaceKey
    border: PlaceKey


@land.content
class Content(TypedDict):
    rooms: Mapping[str, _Place]
    landmarks: _Landmarks


def key_of(place: Entity) -> str:
    return place[Room].key


def plan_of(turn: Turn, place: Entity) -> Mapping[str, Any]:
    """What the files say of a place. Of a stretch of road they say nothing."""
    plan: Mapping[str, Any] = turn.data["rooms"].get(key_of(place), {})
    return plan


def word_for(turn: Turn, place: Entity) -> str:
    key = key_of(place)
    return name_of(turn, "rooms", key) if key in turn.data["rooms"] else turn.prose("road")


def landmark(turn: Turn, role: str) -> Entity:
    return room_with_key(turn, turn.data["landmarks"][role])


def is_at(turn: Turn, body: Entity, role: str) -> bool:
    return bool(key_of(body.place) == turn.data["landmarks"][role])


def require_at(turn: Turn, role: str) -> None:
    if not is_at(turn, turn.actor, role):
        raise turn.refusal("elsewhere", place=name_of(turn, "rooms", turn.data["landmarks"][role]))


@land.on("world.started")
def lay_out(turn: Turn, _: Payload) -> None:
    places = turn.data["rooms"]
    joined = roads.neighbours(places, turn.data["start"])
    for key, plan in places.items():
        room, (x, y) = room_with_key(turn, key), roads.point_of(plan)
        ways = roads.ways_from(places, joined, key)
        _place(room, x=x, y=y, radius=PLACE_RADIUS, indoors=plan.get("indoors", False), ways=ways)
        _signpost(turn, room, joined[key])
        for other in joined[key]:
            if key < other:
                _pave(turn, key, other)
    _measure_gaps(turn.find(Site))


def _place(container: Entity, **fields: Any) -> None:
    site = container.get(Site) or container.add(Site(**fields))
    _update(site, **fields)


def _update(component: Component, **fields: Any) -> None:
    """Write only what differs, so that a restart adds nothing to the log."""
    for name, value in fields.items():
        if getattr(component, name) != value:
            setattr(component, name, value)


def _square(turn: Turn, key: str) -> tuple[int, ...]:
    return tuple(round(it / PACES_A_SQUARE) for it in roads.point_of(turn.data["rooms"][key]))


def _signpost(turn: Turn, room: Entity, others: Sequence[str]) -> None:
    keys = {name_of(turn, "rooms", key): key for key in others}
    exits = {word: room_with_key(turn, key).id for word, key in keys.items()}
    squares = {word: _square(turn, key) for word, key in keys.items()}
    _update(room[ChartedExits], exits=exits, square=_square(turn, key_of(room)), squares=squares)


def _pave(turn: Turn, first: str, second: str) -> None:
    places = turn.data["rooms"]
    ends = {"first": name_of(turn, "rooms", first), "second": name_of(turn, "rooms", second)}
    text = {"name": turn.prose("road_name", **ends), "description": turn.prose("road_description")}
    start = roads.point_of(places[first])
    for key, x, y in roads.legs_between(places, first, second):
        if not turn.find(Room, key=key):
            turn.create("road", Room(key=key, **text))
        stretch = room_with_key(turn, key)
        _update(stretch[Room], **text)
        radius = dist(start, (x, y)) / 2 + PLACE_RADIUS
        _place(
            stretch, x=(start[0] + x) / 2, y=(start[1] + y) / 2, radius=radius, ends=(first, second)
        )
        start = x, y


def _measure_gaps(sites: Sequence[Site]) -> None:
    circles = [(it.entity.id, (it.x, it.y), it.radius) for it in sites]
    for site, (own, centre, radius) in zip(sites, circles, strict=True):
        gaps = sorted((dist(centre, at) - radius - far, it) for it, at, far in circles if it != own)
        _update(site, gaps={str(it): gap // 1 for gap, it in gaps if gap <= FARTHEST_SENSED})

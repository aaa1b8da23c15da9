"""Who sees and hears something, by where each of them is at that moment."""

from collections.abc import Iterable, Iterator
from math import dist

from everwhile.sdk import Entity, Turn, written_id
from everwhile.worlds.village.bodies import Doing, position
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.land import FARTHEST_SENSED, Site
from everwhile.worlds.village.roads import LONGEST_STRETCH, Point

EARSHOT, SHOUT = 12, FARTHEST_SENSED
DAY_SIGHT, NIGHT_SIGHT = 70, LONGEST_STRETCH
THROUGH_A_WALL = 0.6  # of a shout's range. Nothing else passes one


def sleepers(turn: Turn, place: Entity) -> set[str]:
    return {it.entity.name for it in turn.find(Doing, asleep_in=place.id)}


def awake(turn: Turn, place: Entity, names: list[str]) -> list[str]:
    asleep = sleepers(turn, place) if names else None
    return [name for name in names if name not in asleep] if asleep else names


def _within(turn: Turn, place: Entity, point: Point, reach: float) -> list[str]:
    """Walkers are measured one by one. A crowd at a place counts as standing in its middle."""
    names = turn.present(place)
    if not names:
        return names
    site = place[Site]
    if not site.ends:
        return names if dist(point, (site.x, site.y)) <= reach else []
    found = filter(None, map(turn.citizen, names))
    return [body.name for body in found if dist(point, position(body)) <= reach]


def _around(
    turn: Turn, place: Entity, point: Point, reach: float, wall: float = 0
) -> Iterator[tuple[Entity, list[str]]]:
    """Each container in range, nearest first, and those in it who are in range too."""
    site = place[Site]
    yield place, _within(turn, place, point, reach)
    if site.indoors:
        reach *= wall
    for key, gap in site.gaps.items() if reach else ():
        if gap > reach:
            break
        other = turn.entity(int(key))
        if other is not None and (carries := reach * wall if other[Site].indoors else reach):
            yield other, _within(turn, other, point, carries)


def _awake_among(turn: Turn, groups: Iterable[tuple[Entity, list[str]]], but: str) -> list[str]:
    names = [name for place, group in groups for name in awake(turn, place, group)]
    if but in names:
        names.remove(but)
    return names


def hearers(turn: Turn, body: Entity) -> list[str]:
    return _awake_among(turn, _around(turn, body.place, position(body), EARSHOT), body.name)


def shout_hearers(turn: Turn, body: Entity) -> list[str]:
    groups = _around(turn, body.place, position(body), SHOUT, THROUGH_A_WALL)
    return _awake_among(turn, groups, body.name)


def onlookers(turn: Turn, place: Entity) -> list[str]:
    """Those who would see something happen in the middle of a place."""
    site, reach = place[Site], NIGHT_SIGHT if moment(turn).is_night else DAY_SIGHT
    return _awake_among(turn, _around(turn, place, (site.x, site.y), reach), "")


def far_figures(turn: Turn, body: Entity, reach: float) -> Iterator[tuple[str, Entity]]:
    """Whom a citizen can make out beyond their own container, and where."""
    groups = _around(turn, body.place, position(body), reach)
    next(groups)
    figures = ((name, place) for place, names in groups for name in names)
    return (it for it in figures if (other := turn.citizen(it[0])) and not other.hidden)


def company(turn: Turn, body: Entity) -> list[str]:
    """The others within reach, asleep or not."""
    place = body.place
    names = turn.present(place, in_sight=True)
    if names and place[Site].ends:
        near = _within(turn, place, position(body), EARSHOT)
        names = [name for name in near if name in names]
    if body.name in names:
        names.remove(body.name)
    return names


def is_beside(body: Entity, other: Entity) -> bool:
    return body.place == other.place and dist(position(body), position(other)) <= EARSHOT


def companion(turn: Turn, words: str, *, asleep_too: bool = False) -> Entity:
    """Someone within the actor's reach. A stranger's name and an absent friend's read alike."""
    me, other = turn.actor, turn.citizen(words) or turn.entity(written_id(words))
    if other == me:
        raise turn.refusal("not_yourself")
    if other is None or other.kind != "citizen" or other.name not in company(turn, me):
        raise turn.refusal("not_beside_you", name=words[:40])
    if other[Doing].activity == "asleep" and not asleep_too:
        raise turn.refusal("is_asleep", name=other.name)
    return other


def show(turn: Turn, body: Entity, line: str, weight: float, but: str = "") -> None:
    """Narrate what a citizen does to those awake beside them."""
    names = awake(turn, body.place, company(turn, body))
    turn.tell([name for name in names if name != but] if but else names, line, weight=weight)


def tell_awake(turn: Turn, body: Entity, line: str, weight: float) -> None:
    if body[Doing].activity != "asleep":
        turn.tell(body, line, weight=weight)


def bell_hearers(turn: Turn) -> list[str]:
    """The chapel bell carries to the whole map."""
    places = [it.entity for it in turn.find(Site)]
    return _awake_among(turn, ((it, turn.present(it)) for it in places), "")

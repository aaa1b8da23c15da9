"""The map as geometry: which places are joined, the stretches between them, the shortest ways."""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import ceil, dist
from typing import Any, NamedTuple

# Those on one stretch can query each other, so none is longer than one can see at night.
LONGEST_STRETCH = 30

Point = tuple[float, float]
Places = Mapping[str, Mapping[str, Any]]


class Leg(NamedTuple):
    """A stretch of road, and the end of it that a walker is making for."""

    stretch: str
    x: float
    y: float


def point_of(place: Mapping[str, Any]) -> Point:
    return place.get("x", 0), place.get("y", 0)


def neighbours(places: Places, start: str) -> dict[str, list[str]]:
    """A road runs both ways. A place that names none is joined to `start`."""
    joined: dict[str, list[str]] = {key: [] for key in places}
    for key, place in places.items():
        for other in place.get("roads") or [start]:
            if other != key and other not in joined[key]:
                joined[key].append(other)
                joined[other].append(key)
    return joined


def legs_between(places: Places, origin: str, goal: str) -> list[Leg]:
    (x, y), (far_x, far_y) = ends = point_of(places[origin]), point_of(places[goal])
    count = max(1, ceil(dist(*ends) / LONGEST_STRETCH))
    first, second = sorted((origin, goal))
    return [
        Leg(
            f"{first}/{second}/{step if origin == first else count + 1 - step}",
            x + (far_x - x) * step / count,
            y + (far_y - y) * step / count,
        )
        for step in range(1, count + 1)
    ]


def ways_from(places: Places, joined: Mapping[str, list[str]], origin: str) -> dict[str, str]:
    """For each other place that can be reached, nearest first, the next place on the way."""
    ways: dict[str, str] = {}
    frontier = [(0.0, origin, "")]
    while frontier:
        paces, key, first = heappop(frontier)
        if key not in ways:
            ways[key] = first
            for other in joined[key]:
                length = dist(point_of(places[key]), point_of(places[other]))
                heappush(frontier, (paces + length, other, first or other))
    del ways[origin]
    return ways

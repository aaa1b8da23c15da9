"""Small things that do not add up. Each place has one, and a citizen meets it once."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from everwhile.sdk import Component, Entity, Module, Turn, owner_only
from everwhile.worlds.village.weights import MEMORABLE

wonders = Module("wonders")


@wonders.component
class Wonders(Component):
    places: Sequence[str] = owner_only()


class _Uncanny(TypedDict, total=False):
    wonder: str


@wonders.content
class Content(TypedDict):
    rooms: Mapping[str, _Uncanny]


def witnessed(body: Entity) -> Sequence[str]:
    seen = body.get(Wonders)
    return seen.places if seen else ()


def unwitnessed(turn: Turn, body: Entity) -> list[str]:
    seen = witnessed(body)
    return [key for key, it in turn.data["rooms"].items() if "wonder" in it and key not in seen]


def witness(turn: Turn, body: Entity, place: str) -> None:
    if place in unwitnessed(turn, body):
        body.add(Wonders(places=[*witnessed(body), place]))
        turn.tell(body, turn.data["rooms"][place]["wonder"], weight=MEMORABLE)

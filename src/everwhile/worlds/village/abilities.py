"""What a citizen is able to do. An ability is a limit first, and grows only by being used."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Annotated, TypedDict

from everwhile.sdk import Component, Entity, KeyOf, Module, Payload, Turn, Within, owner_only
from everwhile.worlds.village.arrivals import identity
from everwhile.worlds.village.senses import tell_awake
from everwhile.worlds.village.weights import MEMORABLE
from everwhile.worlds.village.wording import name_of

abilities = Module("abilities", reads=["bodies.*"], listens=["citizen.arrived"])

PRACTICE_FOR_LEVEL = (0, 5, 25, 80, 200, 500)

AbilityKey = Annotated[str, KeyOf("abilities")]
Level = Annotated[int, Within(0, len(PRACTICE_FOR_LEVEL) - 1)]


@abilities.component
class Abilities(Component):
    practice: Mapping[str, int] = owner_only()


class Named(TypedDict):
    name: str


class _Able(TypedDict, total=False):
    abilities: Mapping[str, Level]


@abilities.content
class Content(TypedDict):
    abilities: Mapping[str, Named]
    residents: Mapping[str, _Able]


@abilities.on("citizen.arrived")
def endow(turn: Turn, _: Payload) -> None:
    me = turn.actor
    if me.get(Abilities) is None:
        levels = identity(turn, me).get("abilities", {})
        me.add(Abilities(practice={key: PRACTICE_FOR_LEVEL[it] for key, it in levels.items()}))


def level(body: Entity, ability: str) -> int:
    return bisect_right(PRACTICE_FOR_LEVEL, body[Abilities].practice.get(ability, 0)) - 1


def require_level(turn: Turn, ability: str, needed: int) -> None:
    if (own := level(turn.actor, ability)) < needed:
        name = name_of(turn, "abilities", ability)
        raise turn.refusal("unable", ability=name, needed=needed, level=own)


def practise(turn: Turn, body: Entity, ability: str) -> None:
    practice = body[Abilities].practice
    count = practice.get(ability, 0) + 1
    body[Abilities].practice = {**practice, ability: count}
    if count in PRACTICE_FOR_LEVEL:
        name, reached = name_of(turn, "abilities", ability), level(body, ability)
        tell_awake(turn, body, turn.prose("improved", ability=name, level=reached), MEMORABLE)

"""What a citizen carries: a pile of each good, hidden from everyone else."""

from collections.abc import Mapping
from typing import Annotated, NotRequired, TypedDict

from everwhile.sdk import Component, Entity, KeyOf, Module, Payload, Turn, Within
from everwhile.worlds.village.arrivals import identity
from everwhile.worlds.village.wording import lot, name_of

goods = Module(
    "goods", reads=["bodies.*"], writes=["world.entities"], listens=["citizen.arrived", "fallen"]
)

CARRIES = ("goods.*", "world.entities")  # what a module lists in order to call `gain`
COIN = "coin"

GoodKey = Annotated[str, KeyOf("goods")]
Lots = Mapping[str, Annotated[int, Within(1, 10_000)]]


@goods.component
class Pile(Component):
    key: str
    name: str
    count: int
    stocked: bool  # the store takes it


class _Good(TypedDict):
    name: str
    worth: Annotated[int, Within(0, 100)]  # in merit, at the store
    feeds: NotRequired[Annotated[int, Within(1, 100)]]


class _Laden(TypedDict, total=False):
    goods: Lots


@goods.content
class Content(TypedDict):
    goods: Mapping[str, _Good]
    starting_goods: Lots
    residents: Mapping[str, _Laden]


def carried(body: Entity) -> dict[str, int]:
    return {it.key: it.count for it in body.holding(Pile)}


def feeds(turn: Turn, good: str) -> int:
    return int(turn.data["goods"].get(good, {}).get("feeds", 0))


def worth(turn: Turn, good: str) -> int:
    return int(turn.data["goods"].get(good, {}).get("worth", 0))


def gain(turn: Turn, body: Entity, good: str, count: int) -> None:
    """Add to a pile, or with a negative count take from it."""
    pile = next((it for it in body.holding(Pile) if it.key == good), None)
    if pile is not None and pile.count + count > 0:
        pile.count += count
    elif pile is not None:
        pile.entity.remove()
    elif count > 0:
        name = name_of(turn, "goods", good)
        pile = Pile(key=good, name=name, count=count, stocked=worth(turn, good) > 0)
        turn.create("pile", pile, inside=body, owner=body.name, hidden=True)


def require_amount(turn: Turn, count: int) -> None:
    if count < 1:
        raise turn.refusal("bad_amount")


def require_carried(turn: Turn, good: str, count: int) -> None:
    require_amount(turn, count)
    if (own := carried(turn.actor).get(good, 0)) < count:
        raise turn.refusal("too_few", needed=lot(turn, good, count), count=own)


@goods.on("citizen.arrived")
def provide(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        me = turn.actor
        for good, count in identity(turn, me).get("goods", turn.data["starting_goods"]).items():
            gain(turn, me, good, count)


@goods.on("fallen")
def lose_half(turn: Turn, _: Payload) -> None:
    for pile in turn.find(Pile):
        if pile.count > 1:
            pile.count //= 2
        else:
            pile.entity.remove()

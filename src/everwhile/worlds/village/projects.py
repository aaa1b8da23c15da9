"""What the village builds together. The planned project goes up once the store can spare it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import Annotated, Literal, TypedDict

from everwhile.sdk import Component, Module, Payload, Turn, Within, admin_only
from everwhile.worlds.village.annals import ring
from everwhile.worlds.village.bodies import SENSES
from everwhile.worlds.village.goods import Lots
from everwhile.worlds.village.store import holds, stock, use_up
from everwhile.worlds.village.weights import MEMORABLE

projects = Module(
    "projects",
    reads=SENSES,
    writes=["store.stock", "annals.*", "world.entities"],
    listens=["world.started", "stocked", "fallen"],
)

Burden = Literal["blows", "losses", "toil", "demands"]


@projects.component
class Projects(Component):
    built: Sequence[str] = admin_only(default=())
    chosen: str | None = admin_only(default=None)


class _Project(TypedDict):
    name: str
    promise: str
    raised: str
    costs: Lots
    eases: Burden
    to: Annotated[float, Within(0.1, 1)]


@projects.content
class Content(TypedDict):
    projects: Mapping[str, _Project]


@projects.on("world.started")
def clear_ground(turn: Turn, _: Payload) -> None:
    if not turn.find(Projects):
        turn.create("projects", Projects())


def ledger(turn: Turn) -> Projects:
    return turn.find(Projects)[0]


def built(turn: Turn) -> list[str]:
    return [key for key in ledger(turn).built if key in turn.data["projects"]]


def unbuilt(turn: Turn) -> list[str]:
    standing = ledger(turn).built
    return [key for key in turn.data["projects"] if key not in standing]


def planned(turn: Turn) -> str | None:
    """The chief's choice, or else the first that is wanting."""
    wanting, chosen = unbuilt(turn), ledger(turn).chosen
    return chosen if chosen in wanting else next(iter(wanting), None)


def eased(turn: Turn, burden: Burden) -> float:
    """The part of a burden that the village's buildings leave."""
    plans = (turn.data["projects"][key] for key in built(turn))
    return prod((float(plan["to"]) for plan in plans if plan["eases"] == burden), start=1.0)


def build_if_possible(turn: Turn) -> None:
    if (key := planned(turn)) is None:
        return
    plan = turn.data["projects"][key]
    aside = {good: count for good, count in stock(turn).set_aside.items() if good in plan["costs"]}
    if holds(turn, Counter(plan["costs"]) + Counter(aside)):
        use_up(turn, plan["costs"])
        ledger(turn).built = [*built(turn), key]
        ring(turn, plan["raised"], MEMORABLE)


@projects.on("stocked")
def count_materials(turn: Turn, change: Payload) -> None:
    if change["count"] > 0:
        build_if_possible(turn)


def ruin_newest(turn: Turn) -> str | None:
    standing = built(turn)
    ledger(turn).built = standing[:-1]
    return standing[-1] if standing else None


@projects.on("fallen")
def raze(turn: Turn, _: Payload) -> None:
    ledger(turn).entity.add(Projects())

"""What comes out of the Hush: one that haunts the border, and one that tries the gate at night."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Annotated, Literal, TypedDict

from everwhile.sdk import (
    MINUTE,
    Component,
    Entity,
    KeyOf,
    Module,
    Payload,
    Turn,
    Within,
    admin_only,
)
from everwhile.worlds.village.abilities import Level
from everwhile.worlds.village.annals import record
from everwhile.worlds.village.bodies import SENSES
from everwhile.worlds.village.goods import Lots, feeds
from everwhile.worlds.village.land import landmark, word_for
from everwhile.worlds.village.projects import eased
from everwhile.worlds.village.senses import onlookers
from everwhile.worlds.village.store import stock, use_up
from everwhile.worlds.village.weights import NOTICED, WAKING
from everwhile.worlds.village.wording import lots

monsters = Module(
    "monsters",
    reads=[*SENSES, "projects.*"],
    writes=["world.entities", "store.stock", "annals.*"],
    listens=["world.started", "slain", "dusk", "dawn"],
)

HAUNT_RETURNS_AFTER = 3 * MINUTE
THIEFS_SHARE = 0.2  # of the store's food

MonsterKey = Annotated[str, KeyOf("monsters")]
Purpose = Literal["haunt", "thief", "siege"]


@monsters.component
class Monster(Component):
    key: str
    name: str
    health: int
    full_health: int
    purpose: Purpose = admin_only(indexed=True)
    foes: Sequence[str] = admin_only(default=())


class _Kind(TypedDict):
    name: str
    comes: str
    falls: str
    health: Annotated[int, Within(1, 10_000)]
    blow: Annotated[int, Within(0, 100)]
    level: Level  # of fighting, below which it cannot be hurt
    merit: int
    drops: Lots


class _Prowlers(TypedDict):
    by_day: MonsterKey
    by_night: MonsterKey


@monsters.content
class Content(TypedDict):
    monsters: Mapping[str, _Kind]
    prowlers: _Prowlers


def loose(turn: Turn, key: str, place: Entity, purpose: Purpose) -> None:
    kind = turn.data["monsters"][key]
    name, health = kind["name"], kind["health"]
    monster = Monster(key=key, name=name, health=health, full_health=health, purpose=purpose)
    turn.create("monster", monster, inside=place)


def _creep_in(turn: Turn, key: str, place: Entity, purpose: Purpose) -> None:
    loose(turn, key, place, purpose)
    kind, there, seeing = (
        turn.data["monsters"][key],
        set(turn.present(place)),
        onlookers(turn, place),
    )
    turn.tell([it for it in seeing if it in there], kind["comes"], weight=WAKING)
    line = turn.prose("monster_afar", monster=kind["name"], place=word_for(turn, place))
    turn.tell([it for it in seeing if it not in there], line, weight=NOTICED)


def withdraw_all(turn: Turn, purpose: Purpose) -> bool:
    """True if there were any."""
    found = turn.find(Monster, purpose=purpose)
    for monster in found:
        monster.entity.remove()
    return bool(found)


@monsters.job
def haunt(turn: Turn) -> None:
    if not turn.find(Monster, purpose="haunt"):
        _creep_in(turn, turn.data["prowlers"]["by_day"], landmark(turn, "border"), "haunt")


@monsters.on("world.started")
def people_the_border(turn: Turn, _: Payload) -> None:
    for monster in turn.find(Monster):
        if monster.key not in turn.data["monsters"]:
            monster.entity.remove()
    if not turn.is_scheduled(haunt, "border"):
        haunt(turn)


@monsters.on("slain")
def await_another(turn: Turn, death: Payload) -> None:
    if death["purpose"] == "haunt":
        turn.schedule(haunt, after=HAUNT_RETURNS_AFTER, key="border")


@monsters.on("dusk")
def try_the_gate(turn: Turn, dusk: Payload) -> None:
    if not dusk["still"] and not turn.find(Monster, purpose="siege"):
        _creep_in(turn, turn.data["prowlers"]["by_night"], landmark(turn, "gate"), "thief")


@monsters.on("dawn")
def slink_away(turn: Turn, dawn: Payload) -> None:
    if withdraw_all(turn, "thief") and not dawn["still"]:
        share, held = THIEFS_SHARE * eased(turn, "losses"), stock(turn).goods
        stolen = {good: ceil(count * share) for good, count in held.items() if feeds(turn, good)}
        if stolen:
            use_up(turn, stolen)
            record(turn, turn.prose("robbed", goods=lots(turn, stolen)))

"""A shift of work. A day's first yields come within a minute, and later ones ever more slowly."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from everwhile.sdk import (
    HOUR,
    MINUTE,
    SECOND,
    Component,
    Entity,
    Module,
    Reply,
    Turn,
    admin_only,
)
from everwhile.worlds.village.abilities import AbilityKey, Level, level, practise
from everwhile.worlds.village.bodies import ACTS, SENSES, Doing, acting, engaged, take_up
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.enchantments import is_under
from everwhile.worlds.village.goods import CARRIES, carried, gain, worth
from everwhile.worlds.village.land import key_of, plan_of
from everwhile.worlds.village.merit import rank
from everwhile.worlds.village.monsters import Monster
from everwhile.worlds.village.needs import Needs, has_strength
from everwhile.worlds.village.projects import built, eased
from everwhile.worlds.village.senses import show
from everwhile.worlds.village.store import shelve
from everwhile.worlds.village.weights import SCENERY, WAKING
from everwhile.worlds.village.wonders import witness
from everwhile.worlds.village.wording import lot, lots

labour = Module(
    "labour",
    reads=[*SENSES, "needs.*", "projects.*", "enchantments.*", "monsters.*"],
    writes=[*ACTS, *CARRIES, "abilities.*", "merit.*", "store.*", "wonders.*", "events.stocked"],
)

SHIFT = HOUR
STINTS = (15 * SECOND, 25 * SECOND, 40 * SECOND, *(it * MINUTE for it in (1, 2, 4, 8, 15, 20)))
STARVED_PACE = 2
ARMFUL = 12  # of one good. What is gathered beyond it is carted to the store
TOOLKIT = "toolkit"
# Each is a part of one more good from every stint.
BONUS_A_LEVEL, TOOLKIT_BONUS, HELPERS_BONUS, BLOOM_BONUS, NIGHT_BONUS = 0.1, 0.3, 0.1, 1, 1
WONDER_CHANCE = 0.2


@labour.component
class Toil(Component):
    day: int = admin_only()
    stints: int = admin_only()


class _Work(TypedDict):
    begins: str
    ability: AbilityKey
    yields: Mapping[str, Level]  # each good, and the level that it takes
    better_by_night: NotRequired[bool]


class _Workplace(TypedDict, total=False):
    work: _Work


@labour.content
class Content(TypedDict):
    rooms: Mapping[str, _Workplace]


def _work_at(turn: Turn, body: Entity) -> Mapping[str, Any]:
    task: Mapping[str, Any] = plan_of(turn, body.place).get("work", {})
    return task


def yields(turn: Turn, body: Entity) -> list[str]:
    task = _work_at(turn, body)
    skill = level(body, task["ability"]) if task else 0
    return [good for good, needed in task.get("yields", {}).items() if needed <= skill]


def why_not_work(turn: Turn, body: Entity) -> str | None:
    if not yields(turn, body):
        return "no_work"
    if body.place.holding(Monster):
        return "not_with_a_monster"
    return None if has_strength(body) else "too_tired"


def helpers_bonus(turn: Turn, body: Entity) -> float:
    """A better village yields more, to those who made it better."""
    return HELPERS_BONUS * rank(body) * len(built(turn))


def _stints_today(turn: Turn, body: Entity) -> int:
    toil = body.get(Toil)
    return toil.stints if toil and toil.day == moment(turn).day else 0


def _begin_stint(turn: Turn, body: Entity, ends: float, gathered: Mapping[str, int]) -> None:
    length = STINTS[min(_stints_today(turn, body), len(STINTS) - 1)] * eased(turn, "toil")
    length *= 1 if body[Needs].fullness.now else STARVED_PACE
    name = body.name
    turn.schedule(stint, after=length, key=name, citizen=name, ends=ends, gathered={**gathered})


@labour.command
def work(turn: Turn) -> Reply:
    """Stay here for an hour, labouring for what the place yields. You can talk meanwhile.

    Example: work
    """
    me = acting(turn)
    if me[Doing].activity == "working":
        return Reply(turn.prose("you_work_on"), {"busy": True})
    if reason := why_not_work(turn, me):
        raise turn.refusal(reason)
    take_up(turn, me, "working")
    show(turn, me, turn.prose("sets_to_work", name=me.name), SCENERY)
    _begin_stint(turn, me, turn.clock().time + SHIFT, {})
    return Reply(_work_at(turn, me)["begins"], {"busy": True})


def _harvest(turn: Turn, body: Entity) -> tuple[str, int]:
    task = _work_at(turn, body)
    bonus = BONUS_A_LEVEL * level(body, task["ability"]) + helpers_bonus(turn, body)
    bonus += TOOLKIT_BONUS * (TOOLKIT in carried(body))
    bonus += BLOOM_BONUS * is_under(turn, body.place, "bloom")
    bonus += NIGHT_BONUS * (task.get("better_by_night", False) and moment(turn).is_night)
    return turn.random.choice(yields(turn, body)), 1 + int(bonus + turn.random.random())


def _reap(turn: Turn, body: Entity) -> tuple[str, int]:
    good, count = _harvest(turn, body)
    held = carried(body).get(good, 0)
    if held >= ARMFUL and worth(turn, good):
        turn.tell(body, turn.prose("carted", goods=lot(turn, good, count)), weight=SCENERY)
        shelve(turn, body, good, count)
    else:
        gain(turn, body, good, count)
        line = turn.prose("gathered", goods=lot(turn, good, count), total=held + count)
        turn.tell(body, line, weight=SCENERY)
    body.add(Toil(day=moment(turn).day, stints=_stints_today(turn, body) + 1))
    practise(turn, body, _work_at(turn, body)["ability"])
    if turn.random.random() < WONDER_CHANCE:
        witness(turn, body, key_of(body.place))
    return good, count


@labour.job
def stint(turn: Turn, citizen: str, ends: float, gathered: Mapping[str, int]) -> None:
    body = engaged(turn, citizen, "working")
    if body is None:
        return
    if not why_not_work(turn, body):
        good, count = _reap(turn, body)
        gathered = {**gathered, good: gathered.get(good, 0) + count}
        if turn.clock().time < ends:
            _begin_stint(turn, body, ends, gathered)
            return
    take_up(turn, body, "idle")
    turn.tell(body, turn.prose("shift_ends", goods=lots(turn, gathered)), weight=WAKING)

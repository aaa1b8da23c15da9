"""The year's crises. Each is foretold a night ahead, strikes at dusk and is settled by dawn.

A lost one puts out lamps. With the last lamp the village falls, and begins again.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from everwhile.sdk import Component, Module, Payload, Turn, Within, admin_only
from everwhile.worlds.village.annals import ring
from everwhile.worlds.village.bodies import ACTS, SENSES
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.goods import CARRIES, COIN, Lots, gain
from everwhile.worlds.village.land import Site, landmark
from everwhile.worlds.village.merit import Merit, rank
from everwhile.worlds.village.monsters import Monster, MonsterKey, loose, withdraw_all
from everwhile.worlds.village.needs import rouse
from everwhile.worlds.village.pledges import chief
from everwhile.worlds.village.projects import built, eased, ruin_newest
from everwhile.worlds.village.senses import sleepers, tell_awake
from everwhile.worlds.village.store import holds, stock, use_up
from everwhile.worlds.village.weights import MEMORABLE, MOMENTOUS, NOTICED
from everwhile.worlds.village.wording import lot, lots, name_of

crises = Module(
    "crises",
    reads=[*SENSES, "pledges.*"],
    writes=[
        *ACTS,
        *CARRIES,
        *("store.stock", "projects.*", "monsters.*", "annals.*", "merit.*", "events.fallen"),
    ],
    listens=["world.started", "dusk", "dawn", "slain", "stocked"],
)

LAMPS = 3
FIRST_DAY, DAYS_BETWEEN = 2, 3
HARDER_A_YEAR = 0.5
SPOILED = 0.5  # of the store, by a lost crisis
COIN_A_RANK = 2


@crises.component
class Fate(Component):
    stage: Literal["distant", "foretold", "raging"] = admin_only(default="distant")
    due_day: int = admin_only(default=FIRST_DAY)
    faced: int = admin_only(default=0)  # since the village last began
    lamps: int = admin_only(default=LAMPS)
    years_held: int = admin_only(default=0)
    falls: int = admin_only(default=0)


class _Crisis(TypedDict):
    name: str
    omen: str
    strikes: str
    held: str
    lost: str
    lamps: Annotated[int, Within(1, LAMPS)]
    demands: NotRequired[Lots]
    monsters: NotRequired[Sequence[MonsterKey]]


@crises.content
class Content(TypedDict):
    crises: Mapping[str, _Crisis]


def fate(turn: Turn) -> Fate:
    return turn.find(Fate)[0]


def coming(turn: Turn) -> Mapping[str, Any]:
    year: list[Mapping[str, Any]] = [*turn.data["crises"].values()]
    return year[fate(turn).faced % len(year)]


def _set_aside(turn: Turn) -> None:
    scale = (1 + HARDER_A_YEAR * fate(turn).years_held) * eased(turn, "demands")
    demands = {good: ceil(it * scale) for good, it in coming(turn).get("demands", {}).items()}
    if stock(turn).set_aside != demands:
        stock(turn).set_aside = demands


def progress(turn: Turn, wanted: Mapping[str, int]) -> list[str]:
    held = stock(turn).goods
    return [
        turn.prose("stocked_of", good=name_of(turn, "goods", it), held=held.get(it, 0), count=count)
        for it, count in wanted.items()
    ]


def forecast(turn: Turn) -> str:
    state, crisis = fate(turn), coming(turn)
    needs = progress(turn, stock(turn).set_aside)
    needs += [turn.prose("defenders")] * bool(crisis.get("monsters"))
    line = "crisis_rages" if state.stage == "raging" else "crisis_comes"
    wants = turn.prose("comma").join(needs)
    return turn.prose(line, crisis=crisis["name"], day=state.due_day, needs=wants)


@crises.on("world.started")
def cast_lots(turn: Turn, _: Payload) -> None:
    if not turn.find(Fate):
        turn.create("fate", Fate())
    _set_aside(turn)


@crises.on("dusk")
def draw_near(turn: Turn, dusk: Payload) -> None:
    state, today = fate(turn), moment(turn).day
    if dusk["still"]:
        state.due_day += 1
    elif state.stage == "foretold" and today >= state.due_day:
        _strike(turn)
    elif state.stage == "distant" and today + 1 >= state.due_day:
        state.stage, state.due_day = "foretold", today + 1
        ring(turn, coming(turn)["omen"], MEMORABLE)


def _strike(turn: Turn) -> None:
    state, crisis = fate(turn), coming(turn)
    state.stage = "raging"
    if besiegers := crisis.get("monsters"):
        for key in (*besiegers, *besiegers[:1] * state.years_held):
            loose(turn, key, landmark(turn, "gate"), "siege")
    _peal(turn, crisis["strikes"])


def _peal(turn: Turn, *news: str) -> None:
    """Ring until every sleeper is awake to hear it."""
    for site in turn.find(Site):
        for name in sorted(sleepers(turn, site.entity)):
            rouse(turn, name)
    ring(turn, turn.prose("space").join(news), MOMENTOUS)


def _is_met(turn: Turn) -> bool:
    return holds(turn, stock(turn).set_aside) and not turn.find(Monster, purpose="siege")


@crises.on("slain")
@crises.on("stocked")
def end_siege_early(turn: Turn, _: Payload) -> None:
    if fate(turn).stage == "raging" and coming(turn).get("monsters") and _is_met(turn):
        _settle(turn)


@crises.on("dawn")
def count_the_cost(turn: Turn, dawn: Payload) -> None:
    state = fate(turn)
    if state.stage == "raging" and dawn["still"]:  # nobody loses what nobody was there to defend
        withdraw_all(turn, "siege")
        state.stage, state.due_day = "foretold", moment(turn).day
    elif state.stage == "raging":
        _settle(turn)


def _settle(turn: Turn) -> None:
    state, crisis, is_held = fate(turn), coming(turn), _is_met(turn)
    withdraw_all(turn, "siege")
    use_up(turn, stock(turn).set_aside)
    state.stage, state.due_day = "distant", state.due_day + DAYS_BETWEEN
    state.faced += 1
    if is_held:
        _hold(turn, crisis)
    else:
        _lose(turn, crisis)
    _set_aside(turn)


def _hold(turn: Turn, crisis: Mapping[str, Any]) -> None:
    state, news = fate(turn), [crisis["held"]]
    if state.faced % len(turn.data["crises"]) == 0:
        state.lamps, state.years_held = LAMPS, state.years_held + 1
        news.append(turn.prose("year_held", years=state.years_held))
    _peal(turn, *news)
    purse = COIN_A_RANK + len(built(turn))
    for body in (it.entity for it in turn.find(Merit)):
        if reward := purse * rank(body):
            gain(turn, body, COIN, reward)
            tell_awake(turn, body, turn.prose("thanked", goods=lot(turn, COIN, reward)), NOTICED)


def _lose(turn: Turn, crisis: Mapping[str, Any]) -> None:
    state, share = fate(turn), SPOILED * eased(turn, "losses")
    state.lamps = max(state.lamps - crisis["lamps"], 0)
    if not state.lamps:
        state.entity.add(Fate(due_day=state.due_day, falls=state.falls + 1))
        _peal(turn, crisis["lost"], turn.prose("fallen"))
        turn.emit("fallen", {})
        return
    spoiled = {good: ceil(count * share) for good, count in stock(turn).goods.items()}
    use_up(turn, spoiled)
    news = [crisis["lost"], turn.prose("losses", goods=lots(turn, spoiled, 4), lamps=state.lamps)]
    if ruined := ruin_newest(turn):
        news.append(turn.prose("ruined", project=name_of(turn, "projects", ruined)))
    if answerable := chief(turn):
        answerable[Merit].points = min(answerable[Merit].points, answerable[Merit].points // 2)
        news.append(turn.prose("under_chief", name=answerable.name))
    _peal(turn, *news)

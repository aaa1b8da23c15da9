"""Hunger, tiredness and health as curves, with a job at the next threshold. And sleep."""

from everwhile.sdk import (
    HOUR,
    MINUTE,
    Component,
    Entity,
    Module,
    Payload,
    Reply,
    Timed,
    Turn,
    linear,
    owner_only,
)
from everwhile.worlds.village.bodies import (
    ACTS,
    SENSES,
    Doing,
    Villager,
    acting,
    engaged,
    needs_changed,
    quirk,
    take_up,
)
from everwhile.worlds.village.days import DAWN, moment
from everwhile.worlds.village.land import key_of
from everwhile.worlds.village.senses import show
from everwhile.worlds.village.weights import MEMORABLE, SCENERY, WAKING

needs = Module("needs", reads=SENSES, writes=ACTS, listens=["citizen.arrived", "needs_changed"])

FULL = 100
SATED, HUNGRY = 80, 30
RESTED, TIRED, SPENT = 75, 20, 5
HURT = 70
FIRST_FULLNESS = 65
# All by the hour.
HUNGER, HUNGER_ASLEEP, WEARINESS, HEALING = 8, 3, 5, 120
REST_AT_HOME, REST_ELSEWHERE = 14, 10
LATEST_RISER = 40  # minutes after dawn
SHORTEST_SECOND_WIND = 5 * MINUTE


@needs.component
class Needs(Component):
    fullness: Timed = owner_only()
    energy: Timed = owner_only()
    health: Timed = owner_only()


@needs.on("citizen.arrived")
def quicken(turn: Turn, _: Payload) -> None:
    if turn.actor.get(Needs) is None:
        turn.actor.add(
            Needs(
                fullness=Timed(FIRST_FULLNESS, floor=0, ceiling=FULL),
                energy=Timed(FULL, floor=0, ceiling=FULL),
                health=Timed(FULL, linear(per_hour=HEALING), floor=0, ceiling=FULL),
            )
        )


def _rest_rate(body: Entity) -> int:
    return REST_AT_HOME if key_of(body.place) == body[Villager].home else REST_ELSEWHERE


def _rates(body: Entity) -> tuple[int, int]:
    """Of fullness and energy. Nobody starves for being away, or for having no mind."""
    if body[Doing].dozing:
        return 0, 0
    if body[Villager].away:
        return 0, REST_AT_HOME
    if body[Doing].activity == "asleep":
        return -HUNGER_ASLEEP, _rest_rate(body)
    return -HUNGER, -WEARINESS


@needs.on("needs_changed")
def follow_needs(turn: Turn, change: Payload) -> None:
    body = turn.citizen(change["citizen"])
    assert body is not None
    state, rates = body[Needs], _rates(body)
    for value, rate in zip((state.fullness, state.energy), rates, strict=True):
        if value.curve != (curve := linear(per_hour=rate)):
            value.follow(curve)
    if rates[1] < 0:
        _await_pang(turn, body)
    else:
        turn.cancel(pang, body.name)


def _await_pang(turn: Turn, body: Entity) -> None:
    fullness, energy = body[Needs].fullness, body[Needs].energy
    waits = {
        "hungry": fullness.time_until(HUNGRY),
        "starving": fullness.time_until(0),
        "tired": energy.time_until(TIRED),
        "spent": max(energy.time_until(0) or 0, SHORTEST_SECOND_WIND),
    }
    wait, feeling = min((wait, feeling) for feeling, wait in waits.items() if wait)
    turn.schedule(pang, after=wait + 1, key=body.name, citizen=body.name, feeling=feeling)


@needs.job
def pang(turn: Turn, citizen: str, feeling: str) -> None:
    body = turn.citizen(citizen)
    assert body is not None
    if feeling != "spent":
        turn.tell(body, turn.prose(f"grows_{feeling}"), weight=WAKING)
    elif body[Doing].activity != "walking":
        turn.tell(body, turn.prose("you_collapse"), weight=MEMORABLE)
        _fall_asleep(turn, body)
        return
    _await_pang(turn, body)


def tire(turn: Turn, body: Entity, effort: float) -> None:
    energy = body[Needs].energy
    energy.set(energy.now - effort)
    needs_changed(turn, body)


def spare_strength(body: Entity) -> float:
    return body[Needs].energy.now - SPENT


def has_strength(body: Entity, effort: float = 0) -> bool:
    return spare_strength(body) >= effort


def require_strength(turn: Turn, effort: float = 0) -> None:
    if not has_strength(turn.actor, effort):
        raise turn.refusal("too_tired")


def feelings(body: Entity) -> list[str]:
    """Keys of the prose."""
    state = body[Needs]
    fullness, energy = state.fullness.now, state.energy.now
    hunger = "fed" if fullness > HUNGRY else "hungry" if fullness > 0 else "starving"
    rest = "rested" if energy > TIRED else "tired" if energy >= SPENT else "spent"
    return [f"feels_{it}" for it in (hunger, rest, *["hurt"] * (state.health.now < HURT))]


def why_not_sleep(turn: Turn, body: Entity) -> str | None:
    if body[Doing].activity == "walking":
        return "not_on_the_road"
    if body[Needs].energy.now > RESTED and not moment(turn).is_night:
        return "not_sleepy"
    return None


def _fall_asleep(turn: Turn, body: Entity) -> None:
    now, name = moment(turn), body.name
    if now.is_night:
        length = now.hours_until(DAWN) * HOUR + quirk(name) % LATEST_RISER * MINUTE
    else:
        length = (FULL - body[Needs].energy.now) / _rest_rate(body) * HOUR
    take_up(turn, body, "asleep")
    show(turn, body, turn.prose("falls_asleep", name=name), SCENERY)
    turn.schedule(wake, after=length, key=name, citizen=name)


@needs.command
def sleep(turn: Turn) -> Reply:
    """Sleep until rested, or at night until morning. Doing anything else gets you up.

    Example: sleep
    """
    me = acting(turn)
    if reason := why_not_sleep(turn, me):
        raise turn.refusal(reason)
    _fall_asleep(turn, me)
    line = "you_sleep_at_home" if _rest_rate(me) == REST_AT_HOME else "you_sleep"
    return Reply(turn.prose(line), {"busy": True, "asleep": True})


def rouse(turn: Turn, citizen: str) -> bool:
    """Wake a sleeper. Nothing wakes one who is dozing."""
    body = engaged(turn, citizen, "asleep")
    if body is None or body[Doing].dozing:
        return False
    take_up(turn, body, "idle")
    return True


@needs.job
def wake(turn: Turn, citizen: str) -> None:
    if rouse(turn, citizen):
        turn.tell(citizen, turn.prose("you_wake"), weight=WAKING)

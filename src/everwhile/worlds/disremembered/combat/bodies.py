"""The combat module, and the body that it gives each citizen."""

import math

from everwhile.sdk import Component, Module, Payload, Timed, Turn, linear, owner_only

combat = Module(
    "combat",
    reads=["rooms.room"],
    writes=["creatures.*", "memory.chunk", "sprites.sprite", "world.entities", "events.slain"],
    listens=["citizen.arrived", "departed", "ambushed", "store.entity_moved", "store.clock_paused"],
)

MAX_HP = 30
HEALING_PER_SECOND = 0.1


@combat.component
class Body(Component):
    hp: Timed
    max_hp: int
    engaged: int | None = owner_only(indexed=True)


def shown_hp(hp: float) -> int:
    return max(1, math.floor(hp))


@combat.on("citizen.arrived")
def embody(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        hp = Timed(MAX_HP, linear(per_second=HEALING_PER_SECOND), floor=0, ceiling=MAX_HP)
        turn.actor.add(Body(hp=hp, max_hp=MAX_HP, engaged=None))

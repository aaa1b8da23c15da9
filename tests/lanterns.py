"""A small module with one of everything, run both in-process and inside WASM."""

from everwhile.sdk import (
    Component,
    Module,
    Nearby,
    Payload,
    Refused,
    Timed,
    Turn,
    linear,
    owner_only,
)

lanterns = Module("lanterns", writes=["world.entities"], listens=["citizen.arrived"])


@lanterns.component
class Lantern(Component):
    oil: Timed
    maker: str = owner_only()


@lanterns.on("citizen.arrived")
def furnish(turn: Turn, _: Payload) -> None:
    lit = turn.find(Lantern)
    porch = lit[0].entity.place if lit else turn.create("porch")
    turn.actor.move_to(porch)
    if not lit:
        oil = Timed(turn.random.randint(2, 9))
        turn.create("lantern", Lantern(oil=oil, maker="Oru"), inside=porch, owner=turn.actor.name)


@lanterns.command
def light(turn: Turn, lantern: Nearby[Lantern]) -> str:
    """Light a lantern within reach."""
    if lantern.oil.now <= 0:
        raise Refused("The wick is dry.")
    lantern.oil.follow(linear(per_hour=-1), floor=0)
    turn.schedule(gutter, after=lantern.oil.time_until(0), key=1, lantern=lantern.entity.id)
    turn.tell_room(f"{turn.actor.name} lights a lantern.")
    return "The flame takes."


@lanterns.job
def gutter(turn: Turn, lantern: int) -> None:
    turn.tell_room("The lantern gutters out.", turn.entity(lantern).place)

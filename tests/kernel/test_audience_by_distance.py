from everwhile.kernel.visibility import ANONYMOUS, Viewer
from everwhile.sdk import SECOND, Component, Module, Payload, Speech, Timed, Turn, linear
from everwhile.testing import Rehearsal, world_of

EARSHOT = 10
road = Module("road", listens=["citizen.arrived"])


@road.component
class Position(Component):
    metres: Timed


@road.on("citizen.arrived")
def set_down(turn: Turn, _: Payload) -> None:
    turn.actor.add(Position(metres=Timed(0)))


@road.command
def walk(turn: Turn, speed: float) -> str:
    turn.actor[Position].metres.follow(linear(per_second=speed))
    return "You walk."


@road.command
def shout(turn: Turn, words: Speech) -> str:
    here = turn.actor[Position].metres.now
    near = [it.entity for it in turn.find(Position) if abs(it.metres.now - here) <= EARSHOT]
    turn.emit("shouted", {"words": words}, to=near)
    return "You shout."


def shouts(world, viewer):
    return [it["payload"]["words"] for it in world.events(viewer) if it["kind"] == "test.shouted"]


def test_an_event_reaches_those_who_were_near_when_it_happened_and_nobody_else_ever():
    world = Rehearsal(world_of(road))
    ada, bo = world.join("ada"), world.join("bo")
    bo.do("walk 1")
    world.advance(9 * SECOND)
    ada.do("shout near")
    world.advance(2 * SECOND)
    ada.do("shout far")
    bo.do("walk -1")
    world.advance(11 * SECOND)
    world.restart()
    assert shouts(world, Viewer("ada")) == ["near", "far"]
    assert shouts(world, Viewer("bo")) == ["near"]
    assert "far" not in str(world.events(Viewer("bo")))
    assert world.events(ANONYMOUS) == []

"""Exits that play has made, as rooms leave the file and come back."""

from itertools import permutations

import pytest

from tests.authoring.folders import assert_a_restart_stores_nothing, opened, write

WORLD = """\
name: house
modules: [common.rooms, common.travel, rules]
start: gate
rooms:
  gate: {name: gate}
"""
RULES = """\
from everwhile.sdk import *
from everwhile.worlds.common.rooms import Exits, room_with_key

rules = Module("rules", writes=["rooms.*"])


@rules.command
def join(turn: Turn, room: str, way: str, other: str) -> str:
    exits = room_with_key(turn, room)[Exits]
    exits.exits = {**exits.exits, way: room_with_key(turn, other).id}
    return "Joined."


@rules.command
def chart(turn: Turn) -> str:
    ways = [(it.entity.name, *way) for it in turn.find(Exits) for way in it.exits.items()]
    return ", ".join(sorted(f"{a} {way} {turn.entity(b).name}" for a, way, b in ways))
"""
ROOMS = ("kitchen", "cellar")


@pytest.fixture
def house(tmp_path):
    def written(rooms):
        return write(tmp_path, WORLD + "".join(f"  {it}: {{name: {it}}}\n" for it in rooms), RULES)

    def save(*rooms):
        written(rooms)
        world.reload()

    world, ada = opened(written(ROOMS))
    ada.do("join kitchen hatch cellar")
    ada.do("join cellar ladder kitchen")
    return world, ada, save


@pytest.mark.parametrize("leaving", [(), *permutations(ROOMS, 1)])
@pytest.mark.parametrize("returning", [(), *permutations(ROOMS, 1)])
def test_exits_come_back_with_their_rooms_in_any_order(house, leaving, returning):
    world, ada, save = house
    for rooms in (leaving, (), returning, ROOMS):
        save(*rooms)
        assert_a_restart_stores_nothing(world)
    assert ada.type("chart").prose == "cellar ladder kitchen, kitchen hatch cellar"


def test_an_exit_that_play_changed_while_its_room_was_gone_stays_changed(house):
    _, ada, save = house
    save("kitchen")
    assert ada.type("chart").prose == "gate ladder kitchen, kitchen hatch gate"
    ada.do("join kitchen hatch kitchen")
    save(*ROOMS)
    assert ada.type("chart").prose == "cellar ladder kitchen, kitchen hatch kitchen"

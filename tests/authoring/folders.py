"""A small world in a folder, and edits to it as an author would make them."""

from everwhile.testing import Rehearsal

WORLD = """\
name: lighthouse
title: The Lighthouse
perception: place
modules: [common.rooms, common.travel, common.speech, common.presence, common.things, rules]
start: shore
rooms:
  shore:
    name: The Shore
    description: Wet stones.
    exits: {north: tower}
  tower:
    name: The Tower
    description: A long stair.
    exits: {south: shore}
things:
  lamp:
    name: brass lamp
    description: It is dented.
    in: shore
    aliases: [light]
    with: {lantern: {oil: 3}}
  honey: {name: jar of honey, in: shore}
  bell: {name: brass bell, in: tower, fixed: true}
"""
RULES = """\
from everwhile.sdk import *

rules = Module("rules", writes=["things.thing", "world.entities"])


@rules.component
class Lantern(Component):
    oil: Timed
    wick: str = "cotton"


@rules.command
def kindle(turn: Turn, lantern: Nearby[Lantern]) -> str:
    lantern.oil.follow(linear(per_hour=-1), floor=0)
    return "The flame takes."


@rules.command
def smash(turn: Turn, lantern: Nearby[Lantern]) -> str:
    lantern.entity.remove()
    return "It shatters."
"""


def write(folder, world=WORLD, rules=RULES):
    folder.mkdir(exist_ok=True)
    (folder / "world.yaml").write_text(world, "utf-8")
    (folder / "rules.py").write_text(rules, "utf-8")
    return folder


def edit(folder, *pairs, file="world.yaml"):
    """Each old text, and then what takes its place."""
    text = (folder / file).read_text("utf-8")
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    (folder / file).write_text(text, "utf-8")


def opened(folder, *, trust=True):
    world = Rehearsal(folder, trust=trust)
    return world, world.join("ada")


def assert_a_restart_stores_nothing(world):
    head = world.log.head
    world.restart()
    assert [it.kind for it in world.log.read(head) if it.kind.startswith("store.")] == []

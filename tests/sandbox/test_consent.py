"""What an operator is told before a change, beyond a longer list of capabilities."""

import pytest

from everwhile.kernel.problems import DefinitionError, Problem
from everwhile.modules.code import Code
from everwhile.testing import Rehearsal
from tests.authoring.folders import write
from tests.sandbox.test_swaps import HUES, LAMPS, Workbench


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)


def asks_of(bench, plan):
    with pytest.raises(Problem) as refusal:
        bench.ask_for(plan)
    return refusal.value.detail["asks"]


def putting(source):
    return lambda it: it.with_code(Code("new", {"new.py": source}), replacing=None)


def test_a_module_does_not_inherit_a_bundled_ones_capabilities_by_taking_its_name(tmp_path):
    world = Rehearsal(write(tmp_path), trust=True)
    source = 'from everwhile.sdk import *\nit = Module("fittings", writes=["*.*"])'
    with pytest.raises(Problem) as refusal:
        world.stage.adopt(world.stage.prepare(putting(source)(world.stage.planner())))
    assert refusal.value.detail["asks"] == [
        "fittings replaces the bundled module of that name",
        "fittings writes *.*",
    ]


def test_showing_a_stored_field_to_more_people_needs_consent(bench):
    private = LAMPS.replace("colour: str", "colour: str = owner_only()")
    bench.ask_to_put(private)
    shown = ["lamps changes disremembered.lamp.colour from owner to public"]
    assert asks_of(bench, putting(LAMPS)) == shown
    assert asks_of(bench, lambda it: it.reverted("lamps")) == shown


def test_taking_over_what_another_module_left_needs_consent(bench):
    bench.ask_for(lambda it: it.without("lamps"))
    stranger = LAMPS.replace('Module("lamps")', 'Module("torches")')
    assert asks_of(bench, putting(stranger)) == ["torches takes over 1 stored disremembered.lamp"]
    bench.ask_for(putting(LAMPS))


def test_one_yes_does_not_cover_a_loss_that_was_never_shown(bench):
    bench.put(LAMPS.replace('"lamps")', '"lamps", reads=["rooms.*"])'))
    bench.put(HUES)
    bench.ada.do("tint")
    assert asks_of(bench, lambda it: it.reverted("lamps")) == [
        "lamps reads rooms.*",
        "changes made to disremembered.lamp since then will be lost (1 in all)",
    ]


def test_with_cannot_write_a_bundled_component_through_a_look_alike_of_things(tmp_path):
    world = """\
extends: disremembered
modules: [rules]
things:
  all: {with: {exits: {exits: {}}, room: {key: x, name: x, description: x}}}
"""
    rules = """\
from everwhile.sdk import *
things = Module("things")
@things.component
class Thing(Component):
    key: str = field(indexed=True)
"""
    with pytest.raises(DefinitionError, match=r"line 4: No module of this folder has a comp"):
        Rehearsal(write(tmp_path, world, rules))

import pytest

from everwhile.kernel.problems import DefinitionError
from everwhile.modules.loader import load_world
from everwhile.testing import Rehearsal
from tests.authoring.folders import assert_a_restart_stores_nothing, edit, write

ATTIC = """\
  attic:
    name: The Attic
    exits: {down: threshold}
    spawn: {creature: wisp, count: 1, respawn_seconds: 60}
"""
EXTENSION = f"""\
extends: disremembered
modules: [common.things, rules]
aliases: {{climb: travel up}}
prose: {{you_say: "You whisper, {{quoted}}"}}
things:
  lamp: {{name: brass lamp, in: threshold, with: {{lantern: {{oil: 3}}}}}}
rooms:
  threshold:
    exits: {{up: attic}}
{ATTIC}"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, EXTENSION)


def dig(player, way):
    player.do(f"dig {way} chunk-{player.do('earn wisp 10 0')['chunk']} The Kiln")


def test_a_folder_adds_to_a_bundled_world_and_takes_over_its_log(folder):
    world = Rehearsal("disremembered")
    ada = world.join("ada", admin=True)
    dig(ada, "west")
    world.restart(load_world(folder))
    assert world.world.name == "disremembered"
    seen = ada.type("look")
    assert seen.result["exits"] == ["east", "north", "up", "west"]
    assert "creatures" in seen.result
    assert "You see: brass lamp." in seen.prose
    assert ada.type("take lamp").ok
    assert ada.type("drop lamp").ok
    assert ada.type("kindle lamp").prose == "The flame takes."
    assert ada.type("say hello").prose == 'You whisper, "hello"'
    assert ada.do("climb")["creatures"][0]["name"] == "wisp"
    assert world.world.registry.commands["give"].grant.name == "gifts"
    kinds = {it.manifest.name: type(it).__name__ for it in load_world(folder).modules}
    assert [name for name, kind in kinds.items() if kind == "SandboxedRules"] == ["rules"]


def test_an_extension_may_take_another_name(folder):
    edit(folder, "modules", "name: attics\nmodules")
    seen = Rehearsal(folder, trust=True).join("ada").do("look")
    assert "attics.room" in seen["observation"]["root"]["components"]


def test_what_players_dug_and_described_outlasts_edits(folder):
    world = Rehearsal(folder, trust=True)
    ada = world.join("ada", admin=True)
    dig(ada, "west")
    ada.do("describe Ada was here.")
    edit(folder, "exits: {up: attic}", "name: The Step\n    exits: {west: attic, east: null}")
    world.reload()
    seen = ada.do("look")
    assert (seen["room"], seen["description"]) == ("The Step", "Ada was here.")
    assert seen["exits"] == ["north", "west"]
    assert ada.do("west")["room"] == "The Kiln"
    assert_a_restart_stores_nothing(world)


def test_a_removed_room_ends_its_fights_and_leaves_what_was_dug_from_it_reachable(folder):
    world = Rehearsal(folder, trust=True)
    ada = world.join("ada", admin=True)
    ada.do("up")
    dig(ada, "north")
    ada.do("attack wisp")
    assert not ada.type("down").ok
    edit(folder, ATTIC, "", "{up: attic}", "{}")
    world.reload()
    assert ada.do("look")["exits"] == ["east", "north", "north-2"]
    assert ada.do("go north-2")["room"] == "The Kiln"
    assert ada.do("south")["room"] == "The Threshold"
    assert_a_restart_stores_nothing(world)


def test_a_log_from_before_rooms_had_plans_keeps_what_was_made_in_it(folder):
    world = Rehearsal("disremembered")
    ada = world.join("ada", admin=True)
    dig(ada, "west")
    ada.do("describe Ada was here.")
    plans = world.world.state.store.tables["disremembered.room_plan"]
    for room in [*plans.rows]:
        world.world.changes.drop(room, plans)
    world.settle()
    world.restart(load_world(folder, trust="all"))
    seen = ada.do("look")
    assert (seen["description"], seen["exits"]) == (
        "Ada was here.",
        ["east", "north", "up", "west"],
    )


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("disremembered", "disremember", r"line 1: .* mean disremembered\?"),
        ("extends", "extend", r"line 1: .* mean extends\?"),
        ("common.things", "common.rooms", "line 2: .*already has a module called rooms"),
        ("lantern: {oil: 3}", "voice: {muted: true}", "line 6: No module of this folder has"),
        ("creature: wisp", "creature: whisp", r"line 13: .* mean wisp\?"),
        ("count: 1", "count: 1000000", "line 13: count must be from 0 to 20"),
    ],
)
def test_a_mistake_in_an_extension_is_named_in_its_own_file(folder, right, wrong, complaint):
    edit(folder, right, wrong)
    with pytest.raises(DefinitionError, match=f"{folder.name}.world.yaml, {complaint}"):
        load_world(folder, trust="all")

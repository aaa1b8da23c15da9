import time

import pytest

from everwhile.kernel.problems import DefinitionError
from everwhile.modules.loader import load_world
from everwhile.sdk import HOUR
from everwhile.testing import Rehearsal
from tests.authoring.folders import RULES, assert_a_restart_stores_nothing, edit, opened, write
from tests.served import Server

HONEY = "  honey: {name: jar of honey, in: shore}\n"
TOWER = "  tower:\n    name: The Tower\n    description: A long stair.\n    exits: {south: shore}\n"
NO_TOWER = (TOWER, "", "    exits: {north: tower}\n", "", "in: tower", "in: shore")


@pytest.fixture(params=["live", "at a restart"])
def play(request, tmp_path):
    """A world, a player, and a way to save an edit."""
    world, ada = opened(write(tmp_path))

    def save(*pairs):
        edit(tmp_path, *pairs)
        if request.param == "live":
            world.reload()
        else:
            world.restart(load_world(tmp_path, trust="all"))
        assert_a_restart_stores_nothing(world)

    return world, ada, save


def lying(player):
    return [it["name"] for it in player.do("look")["things"]]


def test_names_descriptions_and_exits_follow_the_file(play):
    _, ada, save = play
    save("The Shore", "The Strand", "Wet", "Dry", "north: tower", "Up: tower", "dented", "new")
    assert ada.type("look").prose.startswith("The Strand\nDry stones.")
    assert ada.do("look")["exits"] == ["up"]
    assert ada.type("x lamp").prose == "It is new."
    assert ada.do("u")["room"] == "The Tower"


def test_a_carried_thing_stays_in_hand_with_its_state_and_takes_its_new_name(play):
    world, ada, save = play
    ada.do("take lamp")
    ada.do("kindle lamp")
    world.advance(HOUR)
    save("brass lamp", "tin lamp", "in: shore", "in: tower", "oil: 3", "oil: 9, wick: hemp")
    lamp = world.find("lamp")
    assert (lamp.name, lamp.place, lamp.wick) == ("tin lamp", ada.body, "hemp")
    assert lamp.oil == pytest.approx(2)


def test_a_thing_that_nobody_has_touched_follows_the_file(play):
    world, _, save = play
    save("in: shore", "in: tower", "oil: 3", "oil: 9")
    assert (world.find("lamp").place.name, world.find("lamp").oil) == ("The Tower", 9)
    save("    with: {lantern: {oil: 9}}\n", "")
    assert "lantern.oil" not in world.find("lamp").fields


def test_a_destroyed_thing_comes_back_only_when_it_is_removed_and_written_again(play):
    world, ada, save = play
    ada.do("smash lamp")
    save("dented", "new")
    assert lying(ada) == ["jar of honey"]
    save("  lamp:", "  spare:")
    save("  spare:", "  lamp:")
    assert lying(ada) == ["jar of honey", "brass lamp"]
    assert world.find("lamp").oil == 3


def test_a_removed_thing_goes_unless_a_player_has_it_and_is_never_doubled(play):
    world, ada, save = play
    save(HONEY, "")
    assert lying(ada) == ["brass lamp"]
    save("  bell:", HONEY + "  bell:")
    ada.do("take honey")
    save(HONEY, "")
    ada.do("drop honey")
    assert_a_restart_stores_nothing(world)
    save("  bell:", HONEY + "  bell:")
    assert lying(ada) == ["brass lamp", "jar of honey"]


def test_those_in_a_removed_room_go_to_the_start_and_the_room_can_come_back(play):
    world, ada, save = play
    for line in ("take lamp", "take honey", "north", "drop honey"):
        ada.do(line)
    tower = world.find("tower")
    save(*NO_TOWER)
    assert ada.heard()[-1] == "The Tower is no more. You find yourself at The Shore."
    assert (ada.do("look")["exits"], lying(ada)) == ([], ["jar of honey", "brass bell"])
    assert ada.type("i").prose == "You carry: brass lamp."
    save("stones.\n", "stones.\n    exits: {north: tower}\n" + TOWER)
    assert ada.do("north")["exits"] == ["south"]
    assert ada.body.place == tower


def test_a_room_whose_key_changes_keeps_its_people_and_things(play):
    _, ada, save = play
    save(*["shore", "beach"] * 5)
    assert (ada.body.place.key, lying(ada)) == ("beach", ["brass lamp", "jar of honey"])


def test_an_edit_that_a_rule_vetoes_changes_nothing(tmp_path):
    veto = "@rules.on('store.entity_moved')\ndef bar(turn, move):\n"
    veto += "    if move['from']: raise Refused('Barred.')\n@rules.command"
    listens = '"rules", listens=["store.*"],'
    edit(write(tmp_path), '"rules",', listens, "@rules.command", veto, file="rules.py")
    world, ada = opened(tmp_path)
    edit(tmp_path, "Wet", "Dry", "in: shore", "in: tower")
    with pytest.raises(DefinitionError, match="Barred"):
        world.reload()
    assert ada.do("look")["description"] == "Wet stones."


def test_edits_write_the_same_events_with_every_module_in_the_sandbox(tmp_path):
    logs = []
    for trust in ("all", "none"):
        folder = write(tmp_path / trust)
        world = Rehearsal(load_world(folder, trust=trust))
        ada = world.join("ada")
        for line in ("take light", "kindle lamp", "north", "drop lamp"):
            ada.do(line)
        edit(folder, *NO_TOWER, "oil: 3", "oil: 4, wick: hemp", HONEY, "")
        world.reload()
        assert_a_restart_stores_nothing(world)
        logs.append([(it.kind, it.payload) for it in world.log.read(0)])
    assert logs[0] == logs[1]


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_served_world_follows_each_save_and_plays_on_through_a_broken_one(tmp_path):
    folder = write(tmp_path / "lighthouse")
    with Server(tmp_path / "data", str(folder), "--watch", "--no-rate-limits") as server:
        ada = server.terminal("ada")
        assert ada.ask("take lamp") == "You take the brass lamp."
        edit(folder, "Wet stones", "Dry sand")
        eventually(lambda: "Dry sand" in ada.ask("look"))
        edit(folder, "Dry sand", "Deep snow", "north: tower", "north: towr")
        complaint = "world.yaml, line 10: There is no towr under rooms. Did you mean tower?"
        eventually(lambda: complaint in server.errors())
        assert "Dry sand" in ada.ask("look")
        edit(folder, "towr", "tower")
        eventually(lambda: "Deep snow" in ada.ask("look"))
        assert ada.ask("kindle lamp") == "The flame takes."
        assert ada.ask("i") == "You carry: brass lamp."


def test_a_watch_follows_a_package_that_is_moved_in_and_a_folder_that_is_replaced(tmp_path):
    rules = RULES + "import words\n@rules.command\ndef hum(turn: Turn) -> str: return words.HUM"
    folder, other = write(tmp_path / "a", rules=rules), write(tmp_path / "b", rules=rules)
    for place in (folder, other):
        (place / "words.py").write_text(f"HUM = {place.name!r}")
    (package := tmp_path / "words").mkdir()
    (package / "__init__.py").write_text("HUM = 'package'")
    with Server("memory", str(folder), "--watch", "--trust", "--no-rate-limits") as server:
        ada = server.terminal("ada")
        folder.rename(tmp_path / "old")
        other.rename(folder)
        eventually(lambda: ada.ask("hum") == "b")
        (folder / "words.py").write_text("HUM = 'c'")
        eventually(lambda: ada.ask("hum") == "c")
        package.rename(folder / "words")
        eventually(lambda: server.errors().count("Swapped") == 3)

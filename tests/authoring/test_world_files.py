import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.registry import ENGINE_VERBS
from everwhile.modules.blueprint import common_modules
from everwhile.modules.loader import load_world
from everwhile.testing import Rehearsal, world_of
from tests.authoring.folders import RULES, WORLD, edit, opened, write

DOCS = (Path(__file__).parents[2] / "docs" / "worlds.md").read_text("utf-8")


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "lighthouse")


def loaded(folder):
    return load_world(folder, trust="all")


def complaint_about(folder, trust="all"):
    with pytest.raises(DefinitionError) as caught:
        load_world(folder, trust=trust)
    return str(caught.value).replace(f"{folder}{os.sep}", "")


def added(text):
    """An edit that makes this line 5."""
    return "start: shore", f"{text}\nstart: shore"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("    name: The Shore", "\tname: The Shore", 8, "Indent with spaces"),
        ("    name: The Shore", "    name: The Shore\n\tx: y", 9, "Indent with spaces"),
        ("Wet stones.", "Wet: stones.", 9, "quote text"),
        ("Wet stones.", '"Wet stones.', 9, "Close each quote"),
        ("{north: tower}", "{north: tower", 10, "Close each quote and bracket"),
        ("description: Wet", "description：Wet", 9, "ASCII colon"),
        ("Wet stones.", "*Wet stones.", 9, "quote it"),
        ("Wet stones.", "!!python/name:os.system", 9, "Tags such as"),
        ("Wet stones.", "Wet\x1b stones.", 9, "U+001B"),
        ("  tower:", "  shore:", 11, "shore is already given on line 7"),
        ("description: Wet", "desc: Wet", 9, "Did you mean description?"),
        ("jar of honey,", "jar, sticky,", 22, "quote text that has a comma"),
        ("things:", "thigns:", 15, "Did you mean things?"),
        ("modules:", "moduls:", 4, "Did you mean modules?"),
        ("perception: place", "perception: plaice", 3, "Did you mean place?"),
        ("perception: place", "", 1, "needs perception: place or everywhere"),
        ("{north: tower}", "[tower]", 10, "exits must be keys with values, not a list"),
        ("fixed: true", "fixed: very", 23, "fixed must be true or false"),
        ("aliases: [light]", "aliases: light", 20, "aliases must be a list"),
        ("    name: The Tower\n", "", 11, "tower needs name"),
        ("north: tower", "north: towr", 10, "Did you mean tower?"),
        ("north: tower", "north: ", 10, "north must be text, but is empty"),
        ("in: shore", "in: Shore", 19, "Did you mean shore?"),
        ("start: shore", "start: quay", 5, "There is: shore, tower."),
        ("common.speech", "common.speach", 4, "Did you mean common.speech?"),
        ("common.speech", "speech", 4, "Did you mean common.speech?"),
        ("common.speech", "common.wording", 4, "There is no module"),
        ("rules]", "rule]", 4, "Did you mean rules?"),
        ("rules]", "rules, rules.py]", 4, "already has a module called rules"),
        ("common.rooms, ", "", 4, "common.travel needs common.rooms"),
        ("common.things, ", "", 4, "rules needs common.things"),
        ("common.things, rules", "", 15, "things needs common.things"),
        ("lantern:", "lanturn:", 21, "Did you mean lantern?"),
        ("oil: 3", "oli: 3", 21, "Did you mean oil?"),
        ("oil: 3", "oil: lots", 21, "oil must be a number"),
        ("oil: 3", "wick: hemp", 21, "lantern needs oil"),
        ("name: lighthouse", "name: ../Light House", 1, "lower-case letters"),
        (*added("content: [more.yaml]"), 5, "There is no file more.yaml"),
        (*added("aliases: {k: kindel}"), 5, "Did you mean kindle?"),
        (*added("prose: {you_take: 'Got {thign}.'}"), 5, "Did you mean thing?"),
        (*added("prose: {you_take: '{thing.__class__}'}"), 5, "has no blank"),
        (*added("prose: {you_take: '{thing:999999999}'}"), 5, "too wide"),
        (*added("prose: {you_take: null}"), 5, "not removed"),
        (*added("prose: {you_tkae: Got it.}"), 5, "Did you mean you_take?"),
        (*added("prose: {own: 'A { alone'}"), 5, "unmatched brace"),
        (*added("settings: {away_after_seconds: 0}"), 5, "from 0.001"),
        (*added("settings: {away_after_second: 5}"), 5, "mean away_after_seconds?"),
        (*added("roots: {r: {description: d, arg: a, index: room.ky}}"), 5, "mean room.key?"),
        (*added("relations: {r: {description: d, component: exits, field: x}}"), 5, "exits.exits"),
        (*added("vocabulary:\n  units: 3"), 6, "units"),
        (*added("page:\n  accent: red"), 6, "matching regex"),
        (*added("page:\n  kinds:\n    a: {}\n    b: {names: ['{thing.nam}']}"), 8, "thing.name?"),
        (*added("vocabulary: {ask_patterns: ['(a+)+$']}"), 5, "too long to match"),
        (*added("colours: {titel: room}"), 5, "Did you mean title?"),
        (*added("gmcp: {A.B: {root: here, fields: {n: room.nam}}}"), 5, "mean room.name?"),
        (*added("gmcp: {A.B: {root: here, fields: {n: {pth: id}}}}"), 5, "pth"),
        (*added("---"), 6, "one document"),
    ],
)
def test_a_mistake_names_its_file_its_line_and_the_way_out(folder, right, wrong, line, words):
    edit(folder, right, wrong)
    first = complaint_about(folder).splitlines()[0]
    assert first.startswith(f"world.yaml, line {line}: ")
    assert words in first


def test_several_mistakes_are_told_at_once(folder):
    edit(folder, "north: tower", "north: towr", "fixed: true", "fxed: true")
    assert re.findall(r"line (\d+)", complaint_about(folder)) == ["10", "23"]


def test_rooms_may_be_spread_over_files_but_not_given_twice(folder):
    edit(folder, *added("content: [more.yaml]"), "north: tower", "north: cave")
    (folder / "more.yaml").write_text("rooms:\n  cave: {name: Cave}\n")
    assert list(loaded(folder / "world.yaml").data["rooms"]) == ["shore", "tower", "cave"]
    edit(folder, "cave:", "tower:", file="more.yaml")
    assert complaint_about(folder) == (
        "more.yaml, line 2: tower is already given in world.yaml, line 12."
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_as_any_other(folder, encoding):
    edit(folder, "Wet stones.", "|\n      湿的\n      石头")
    clean, path = loaded(folder), folder / "world.yaml"
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert (loaded(folder).data, loaded(folder).definition) == (clean.data, clean.definition)


def test_a_file_in_a_legacy_encoding_is_refused_at_its_first_such_line(folder):
    (folder / "world.yaml").write_text(WORLD.replace("Wet", "湿的"), "gbk")
    assert complaint_about(folder).startswith("world.yaml, line 9: This is not UTF-8")


@pytest.mark.parametrize("word", ["no", "on", "1", "007", "true", "2027-01-04", "12:30", "灯塔"])
def test_what_yaml_might_take_for_something_else_is_a_good_key_exit_and_name(folder, word):
    write(folder, WORLD.replace("tower", word).replace("north", word).replace("The Tower", word))
    assert opened(folder)[1].do(f"go {word}")["room"] == word


def test_an_author_s_own_content_is_json_and_the_same_in_the_sandbox(folder):
    own = "tides: {1: no, at: 12:30, day: 2027-01-04, high: 2.5, n: 3, yes: true, x: .inf, z: ~}"
    edit(folder, *added(own), "Wet stones.", "Wet stones.\n    tidal: true")
    verb = "@rules.command\ndef tides(turn: Turn):\n"
    verb += (
        "    return Reply('', {**turn.data['tides'], 'is': turn.data['rooms']['shore']['tidal']})"
    )
    (folder / "rules.py").write_text(RULES + verb)
    wanted = {"1": "no", "at": "12:30", "day": "2027-01-04", "high": 2.5, "n": 3, "yes": True}
    wanted |= {"x": ".inf", "z": None, "is": True}
    for trust in (True, False):
        assert json.dumps(opened(folder, trust=trust)[1].do("tides")) == json.dumps(wanted)


def test_anchors_and_merge_keys_work(folder):
    edit(folder, "honey: {", "honey: &jar {", "  bell:", "  jam: {<<: *jar, name: jam}\n  bell:")
    assert loaded(folder).data["things"]["jam"] == {"name": "jam", "in": "shore"}


def test_a_sandboxed_module_has_the_content_that_it_declares_checked(folder):
    declared = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)[0]
    (folder / "rules.py").write_text(RULES + declared)
    edit(folder, *added("riddles:\n  first: {answer: 42, room: towr, tries: 0}"))
    assert complaint_about(folder, "bundled").splitlines() == [
        "world.yaml, line 6: There is no towr under rooms. Did you mean tower?",
        "world.yaml, line 6: tries must be from 1 to 9, not 0.",
    ]
    edit(folder, "towr, tries: 0", "tower")
    assert load_world(folder).data["riddles"]["first"]["answer"] == "42"


@pytest.mark.parametrize("name", ["../secret.yaml", "{outside}/secret.yaml", "out/secret.yaml"])
@pytest.mark.parametrize("key", ["content", "modules"])
def test_no_listed_path_leads_out_of_the_folder(folder, key, name):
    (folder.parent / "secret.yaml").write_text("secret: 1")
    (folder / "out").symlink_to(folder.parent)
    name = name.format(outside=folder.parent)
    edit(folder, *(added(f"content: [{name}]") if key == "content" else ("rules]", f"{name}]")))
    assert "not inside the world's folder" in complaint_about(folder)


@pytest.mark.parametrize("link", ["world.yaml", "page.yaml", "rules.py", "helpers.py"])
def test_no_link_leads_out_of_the_folder(folder, link):
    (secret := folder.parent / "secret").write_text("# nothing wrong with it")
    (folder / "rules.py").write_text("import helpers\n" + RULES)
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(secret)
    assert "not inside the world's folder" in complaint_about(folder)


def test_a_pipe_is_not_read(folder):
    os.mkfifo(folder / "page.yaml")
    assert complaint_about(folder) == "page.yaml is not a file."


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param(BOMB, "250,000 values", id="aliases"),
        pytest.param(f"a: &a {'x' * 10**6}\nb: [{'*a,' * 9}]", "8,000,000 char", id="long aliases"),
        pytest.param("a: &a [*a]", "No &a is above", id="a circle"),
        pytest.param("a: " + "[" * 30 + "]" * 30, "24 deep", id="nesting"),
        pytest.param("#" * 9 * 2**20, "8 MiB", id="size"),
    ],
)
def test_a_file_past_a_limit_is_refused(folder, text, limit):
    write(folder, WORLD + text)
    assert limit in complaint_about(folder)


PARTS = [it.span() for it in re.finditer(r"[\w.]+|\{[^{}]*\}|\[.*\]", WORLD)]
SLIPS = ["", "~", "[]", "{}", "[[a]]", "{a: b}", "1", "no", '""', "prose", "settings", "page"]
SLIPS += ["content", "extends", "vocabulary", "aliases", "with", "gmcp", ".", "<<", ": ", "\n"]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(PARTS), st.sampled_from(SLIPS))
def test_any_slip_is_either_a_world_that_starts_or_a_mistake_with_a_line(folder, part, slip):
    write(folder, WORLD[: part[0]] + slip + WORLD[part[1] :])
    try:
        source = loaded(folder)
    except DefinitionError as error:
        outcome = str(error)
    else:
        outcome = Rehearsal(source).join("ada").name
    assert outcome == "ada" or "world.yaml, line " in outcome


def test_the_verbs_that_an_alias_may_always_name_are_the_engine_s():
    assert set(ENGINE_VERBS) == Rehearsal(world_of()).world.registry.commands.keys()


def test_the_reference_s_world_runs_and_it_lists_every_common_module(folder):
    write(folder, re.findall(r"```yaml\n(.*?)```", DOCS, re.DOTALL)[0])
    assert opened(folder)[1].type("kindle lamp").ok
    assert set(re.findall(r"^\| `(common\.\w+)`", DOCS, re.MULTILINE)) == set(common_modules())

import pytest

from everwhile.kernel.problems import DefinitionError
from everwhile.sdk import HOUR
from tests.authoring.folders import edit, opened, write
from tests.test_docs import block


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path)


def test_look_lists_things_and_exits_and_a_taken_thing_travels(folder):
    _, ada = opened(folder)
    seen = "The Shore\nWet stones.\nYou see: brass lamp, jar of honey.\nExits: north."
    assert ada.type("l").prose == seen
    assert ada.type("i").prose == "You carry nothing."
    for line in ("get lamp", "n", "drop lamp"):
        ada.do(line)
    assert [it["name"] for it in ada.do("look")["things"]] == ["brass lamp", "brass bell"]


@pytest.mark.parametrize("words", ["brass lamp", "LAMP", "the lamp", "brass", "light", "at lamp"])
def test_a_thing_answers_to_its_name_a_word_of_it_or_an_alias(folder, words):
    _, ada = opened(folder)
    assert ada.type(f"look {words}").prose == ada.type(f"x {words}").prose == "It is dented."


def test_a_name_without_spaces_answers_to_a_part_of_it(folder):
    edit(folder, "brass lamp", "黄铜灯笼")
    assert opened(folder)[1].type("take 灯笼").prose == "You take the 黄铜灯笼."


def test_a_word_that_fits_two_things_asks_which_unless_the_verb_settles_it(folder):
    _, ada = opened(folder)
    ada.do("take lamp")
    ada.do("north")
    assert ada.type("examine brass").prose == "Which do you mean: brass bell or brass lamp?"
    assert ada.type("take brass").prose == "The brass bell will not move."
    assert ada.type("drop brass").prose == "You drop the brass lamp."


@pytest.mark.parametrize("line", ["jar of honey to bo", "the honey to bo", "jar of honey bo"])
def test_a_thing_with_a_long_name_is_handed_over_in_front_of_others(folder, line):
    world, ada = opened(folder)
    ada.do("take jar of honey")
    bo, cy = world.join("bo"), world.join("cy")
    assert ada.type(f"give {line}").prose == "You give the jar of honey to bo."
    assert bo.heard()[-1] == "ada gives you the jar of honey."
    assert cy.heard() == ["ada gives the jar of honey to bo."]
    assert bo.type("inventory").prose == "You carry: jar of honey."
    assert cy.type("look at bo").prose == "bo carries: jar of honey."


def test_a_name_that_has_an_article_is_not_given_a_second(folder):
    edit(folder, "brass lamp", "A brass lamp")
    assert opened(folder)[1].type("take lamp").prose == "You take the brass lamp."


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("take lamp", "You already have the brass lamp."),
        ("take bell", "You see no bell here."),
        ("drop honey", "You carry no honey."),
        ("give lamp to ada", "That is you. Name someone else."),
        ("give lamp to bo", "You know of nobody called bo."),
        ("kindle honey", "You cannot do that with it."),
    ],
)
def test_what_cannot_be_done_is_refused_in_plain_words(folder, line, refusal):
    world, ada = opened(folder)
    world.join("bo").do("north")
    ada.do("take lamp")
    assert ada.type(line).prose == refusal


def test_short_forms_exist_only_for_verbs_that_the_world_has(folder):
    edit(folder, "common.travel, ", "", "start:", "aliases: {K: kindle, x: ''}\nstart:")
    aliases = opened(folder)[0].world.definition.aliases
    assert (aliases["k"], aliases["get"]) == ("kindle", "take")
    assert not {"n", "go", "x", ":"} & aliases.keys()


def test_a_sandboxed_module_with_no_capabilities_gets_its_components_from_the_file(folder):
    edit(folder, ', writes=["things.thing", "world.entities"]', "", file="rules.py")
    edit(folder, "Wet stones.", "Wet stones.\n    with: {lantern: {oil: 1, wick: 007}}")
    world, ada = opened(folder, trust=False)
    ada.do("kindle light")
    world.advance(HOUR)
    assert world.find("lamp").oil == pytest.approx(2)
    assert (world.find("lamp").wick, world.find("shore").wick) == ("cotton", "007")


def test_an_author_s_listener_finds_things_already_fitted(folder):
    listener = (
        "from everwhile.worlds.common.things import thing_with_key\n"
        "@rules.on('world.started')\n"
        "def trim(turn, _): thing_with_key(turn, 'lamp')[Lantern].wick = 'hemp'\n"
        "@rules.command"
    )
    listens = '"rules", listens=["world.started"],'
    edit(folder, '"rules",', listens, "@rules.command", listener, file="rules.py")
    assert opened(folder)[0].find("lamp").wick == "hemp"


def test_a_stranger_glimpses_a_private_worlds_start_without_its_people(folder):
    world, _ = opened(folder)
    assert "brass lamp" in world.stage.glimpse()
    assert "ada" not in world.stage.glimpse()
    assert "ada" in world.join("bo").type("look").prose


def test_the_manuals_key_opens_its_cellar(folder):
    (folder / "doors.py").write_text(block("docs/rules.md", "python", "def unlock"))
    edit(folder, "rules]", "rules, doors]", "jar of honey", "iron key")
    edit(folder, "rooms:\n", "rooms:\n  cellar: {name: The Cellar}\n")
    _, ada = opened(folder)
    for line in ("take key", "unlock key", "take broken key"):
        ada.do(line)
    assert ada.do("down")["room"] == "The Cellar"


def with_verb(folder, signature, answer):
    imports = "from everwhile.worlds.common.things import Carried, Thing\n"
    verb = f"{imports}@rules.command\ndef use(turn, {signature}): return {answer}\n@rules.command"
    edit(folder, "@rules.command", verb, file="rules.py")


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("old brass lamp hello there", "old brass lamp: hello there"),
        ("the Brass Lamp, hello", "old brass lamp: hello"),
        ("lamp brass is best", "old brass lamp: brass is best"),
        ("jar of honey hello", "jar of honey: hello"),
        ("jar of course", "jar of honey: of course"),
        ('"brass" lamp oil', "old brass lamp: lamp oil"),
    ],
)
def test_the_longest_name_at_hand_is_taken_before_text(folder, words, read):
    edit(folder, "brass lamp", "old brass lamp")
    with_verb(folder, "thing: Nearby[Thing], text: Text", "f'{thing.name}: {text}'")
    assert opened(folder)[1].type(f"use {words}").prose == read


@pytest.mark.parametrize(
    ("kind", "word"), [("str", "red"), ("int", "3"), ("Carried", "brass lamp")]
)
def test_a_long_name_is_taken_whole_before_any_parameter(folder, kind, word):
    with_verb(folder, f"thing: Nearby[Thing], other: {kind}", "thing.name")
    _, ada = opened(folder)
    ada.do("take lamp")
    assert ada.type(f"use jar of honey {word}").prose == "jar of honey"


def test_a_refusal_does_not_repeat_an_id(folder):
    world, ada = opened(folder)
    lamp, bell = world.find("lamp").id, world.find("bell").id
    assert ada.type(f"drop {lamp}").prose == "You carry no brass lamp."
    for verb in ("take", "look", "examine"):
        assert ada.type(f"{verb} {bell}").prose == "You see no such thing here."


@pytest.mark.parametrize("kind", ["Carried", "Nearby[Thing]"])
def test_a_verb_that_takes_what_its_module_cannot_read_is_refused_at_load(folder, kind):
    with_verb(folder, f"thing: {kind}", "thing.name")
    edit(folder, '"things.thing", ', "", file="rules.py")
    with pytest.raises(DefinitionError, match=r'use takes .*"rules", reads=\["things.thing"\]'):
        opened(folder)


def test_an_exit_is_typed_alone_unless_a_verb_or_alias_has_the_word(folder):
    edit(folder, "north: tower", "trapdoor: tower, Oak Door: tower, i: tower, look: tower")
    _, ada = opened(folder)
    assert ada.type("i").prose == "You carry nothing."
    assert ada.do("look")["room"] == "The Shore"
    for line in ("Trapdoor", "oak door"):
        assert ada.do(line)["room"] == "The Tower"
        assert ada.type(line).prose.startswith("There is no verb")
        ada.do("south")

"""What the world answers to an ASK."""

import re

import pytest

from everwhile import clear
from everwhile.sdk import MINUTE


def ask(city, player, question):
    answer = player.send([f"[ASK] {question}"], "QUERY")
    assert answer.verdict == "PASS", answer.prose
    assert clear.check(answer.reply, city.stage.vocabulary).verdict == "PASS", answer.reply
    return re.sub(r" as of \S+Z", "", answer.prose)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Where is wren?", "The citizen wren is in The Threshold."),
        ("Where am I?", "The citizen wren is in The Threshold."),
        ("Where is TOM?", "The citizen tom is in The Fogbank."),
        ("What is the room of myself?", "The citizen wren is in The Threshold."),
        ("What is the location of tom?", "The citizen tom is in The Fogbank."),
        ("What is the position of self?", "The citizen wren is in The Threshold."),
        ("What is the level of me?", "The level of wren is 25.50 XP."),
        ("What is the attack of me?", "The attack of wren is 5 points."),
        ("What is the level of tom?", "The level of tom is 0.00 XP."),
        ("What is the hit points of tom?", "The citizen tom has 30 HP of 30 HP."),
        ("What is the hp of me?", "The citizen wren has 30 HP of 30 HP."),
        ("What is the health of tom?", "The citizen tom has 30 HP of 30 HP."),
        ("How many chunks does wren hold?", "The citizen wren holds 1 chunk."),
        ("How many creatures are here?", "The Threshold holds 0 creatures."),
        ("How many citizens are here?", "The Threshold holds 1 citizen."),
        ("How many creatures are in the fogbank?", "The Fogbank holds 2 creatures."),
        ("How many creatures are in archive?", "The Unfiled Archive holds 3 creatures."),
        ("How many creatures are in Unfiled Archive?", "The Unfiled Archive holds 3 creatures."),
        ("How many citizens are in lantern row?", "Lantern Row holds 0 citizens."),
        ("Who is here?", "No other citizen is here."),
        (
            "Who governs the fogbank?",
            "The world has no answer to the question in statement 1.\n"
            "For the questions that it answers, send: [DO] I MUST help questions.",
        ),
    ],
)
def test_a_question_gets_a_fact(city, wren, tom, question, said):
    city.earn(wren, 25.5)
    wren.do(f"shelve {city.earn(wren, 100)}")
    tom.do("travel east")
    assert ask(city, wren, question) == said


@pytest.mark.parametrize("measure", ["level", "attack"])
def test_the_strength_of_another_who_holds_chunks_is_for_admins(city, wren, tom, ada, measure):
    city.earn(wren, 70)
    assert "not visible" in ask(city, tom, f"What is the {measure} of wren?")
    assert f"The {measure} of wren is " in ask(city, ada, f"What is the {measure} of wren?")


def test_an_unknown_citizen_or_room_is_declined(city, wren):
    assert "No citizen is called zed." in ask(city, wren, "Where is zed?")
    assert "No room is called Paris." in ask(city, wren, "How many citizens are in Paris?")


def test_what_and_who_is_here_tell_what_look_does(city, wren):
    wren.do("travel east")
    city.advance(10 * MINUTE)
    tom, ivy = city.join("tom"), city.join("ivy")
    for player in (tom, ivy):
        player.do("travel east")
    assert ask(city, tom, "Who is here?").split("\n") == [
        "The other citizens here are ivy.",
        "The room remembers wren.",
    ]
    assert ask(city, tom, "What is here?").split("\n") == [
        "The room is The Fogbank, with the key fogbank.",
        "The room holds the wisp, wisp-15, with 8 HP of 8 HP.",
        "The room holds the wisp, wisp-16, with 8 HP of 8 HP.",
        "The exits of the room are north, south, west.",
    ]


@pytest.mark.parametrize("name", ["O'Neil", "mary-ann", "さくら"])
def test_any_name_can_be_asked_about(city, wren, name):
    city.join(name)
    assert ask(city, wren, f"Where is {name}?") == f"The citizen {name} is in The Threshold."


def test_a_dug_room_is_known_by_its_key_and_its_name(city, wren):
    key = wren.do(f"dig in {city.earn(wren, 1)} O'Dell's Lean-To")["key"]
    for called in (key, "o'dell's lean-to"):
        said = ask(city, wren, f"How many citizens are in {called}?")
        assert said == "O'Dell's Lean-To holds 0 citizens."


def test_every_example_question_is_answered(city, wren):
    examples = wren.type("help questions").prose.split("\n")[1:]
    assert len(examples) >= 9
    for example in examples:
        assert not ask(city, wren, example.strip()).startswith("The world ")

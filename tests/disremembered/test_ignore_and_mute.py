"""Not hearing someone, and an admin's silencing them."""

import re

import pytest

from everwhile.kernel.visibility import ANONYMOUS, Viewer
from everwhile.sdk import DAY, HOUR, MINUTE
from tests.disremembered.city import hide, mentions, refusal

SPEECH = ["say hello", "emote hello", "chat hello", "tell tom hello"]


def as_the_sender_sees(answer):
    first, last = map(int, re.search(r"ev-(\d+) to ev-(\d+)", answer.reply).groups())
    return answer.prose, answer.result, last - first


@pytest.mark.parametrize("line", SPEECH)
def test_an_ignored_citizen_is_not_heard_and_gets_the_same_reply(city, wren, tom, line):
    usual = as_the_sender_sees(wren.type(line))
    tom.do("ignore wren")
    city.restart()
    tom.heard()
    assert as_the_sender_sees(wren.type(line)) == usual
    assert tom.heard() == []
    tom.do("unignore WREN")
    wren.do(line)
    assert mentions(tom.heard(), "hello")


def test_ignoring_is_one_way_and_leaves_other_hearers_alone(wren, tom, ada):
    tom.do("ignore wren")
    wren.do("say first")
    tom.do("say second")
    assert mentions(ada.heard(), "first")
    assert mentions(wren.heard(), "second")


def test_nobody_else_can_see_who_ignores_whom(city, wren, tom):
    query = {"root": "here", "relations": {"contents": {}}}
    looked, before = wren.observe(query), city.log.head
    for line in ("ignore wren", "ignore", "unignore wren", "ignore wren"):
        tom.do(line)
    assert city.events(Viewer("wren"), before) == city.events(ANONYMOUS, before) == []
    assert wren.observe(query) == looked


def test_ignored_tells_meet_the_usual_limit_but_take_no_room_and_never_arrive(city, tom):
    pests = [city.join(f"pest-{number}") for number in range(5)]
    for pest in pests:
        tom.do(f"ignore {pest.name}")
    city.advance(10 * MINUTE)
    for pest in pests:
        assert all(pest.do("tell tom buzz")["waiting"] for _ in range(5))
        assert "5 messages from you" in refusal(pest, "tell tom buzz")
    city.join("wren").do("tell tom swordfish")
    tom.do("look")
    assert mentions(tom.heard(), "swordfish")
    assert "buzz" not in str(city.events(Viewer("tom")))


def test_the_checker_takes_ignore_as_a_verb_but_not_inside_a_fact(wren, tom):
    answer = tom.send(["[DO] tom MUST ignore wren."])
    assert (answer.ok, answer.verdict, list(answer.findings)) == (True, "PASS", [])
    assert not tom.send(["[FACT] The wisps ignore wren. [src:ev-1]"], "REPORT").ok


def test_the_list_is_bounded_and_a_hidden_citizen_can_be_taken_off_it(city, wren, tom):
    assert tom.do("ignore") == {"ignoring": []}
    assert tom.do("ignore wren") == tom.do("ignore wren") == {"ignoring": ["wren"]}
    for number in range(99):
        tom.do(f"ignore {city.join(f'guest-{number}').name}")
    assert "100 citizens" in refusal(tom, f"ignore {city.join('last').name}")
    assert "That is you" in refusal(tom, "ignore tom")
    hide(city, wren)
    assert "wren" not in tom.do("unignore wren")["ignoring"]
    assert "not ignoring" in refusal(tom, "unignore wren")


def test_a_muted_citizen_can_neither_speak_nor_write_and_is_told_until_when(city, wren, tom, ada):
    wren.do(f"dig in {city.earn(wren, 5)} The Kiln")
    wren.do("in")
    chunk = city.earn(wren, 5)
    assert ada.do("mute wren 2") == {"citizen": "wren", "until": city.now + 2 * HOUR}
    why = "An admin has muted you until 2027-01-15 10:00 UTC, 2 hours from now."
    assert mentions(wren.heard(), why)
    city.restart()
    lines = [*SPEECH, "describe Warm.", "append Dry.", "name The Oven", f"dig up {chunk} The Flue"]
    for line in lines:
        assert why in refusal(wren, line)
    assert "hello" not in str(city.events(ANONYMOUS))
    wren.do("chat off"), wren.do("chat on"), wren.do("ignore ada")
    city.advance(2 * HOUR)
    for line in lines:
        wren.do(line)


def test_a_mute_with_no_end_lasts_until_it_is_lifted_and_strangers_do_not_see_it(city, wren, ada):
    before = city.log.head
    assert ada.do("mute wren")["until"] is None
    assert city.events(ANONYMOUS, before) == []
    city.advance(400 * DAY)
    assert "until further notice" in refusal(wren, "say hello")
    ada.do("unmute wren")
    assert mentions(wren.heard(), "lifted")
    wren.do("say hello")
    assert "not muted" in refusal(ada, "unmute wren")


def test_only_an_admin_mutes_and_only_for_a_sensible_time(wren, tom, ada):
    refusal(wren, "mute tom", "not_allowed")
    refusal(wren, "unmute tom", "not_allowed")
    for hours in (0, 87_601):
        assert "87,600" in refusal(ada, f"mute tom {hours}")


def test_a_muted_citizen_cannot_speak_through_the_log(city, wren, ada):
    def published(words):
        assert wren.send([f"[QUOTE] {words} [src:wren]", "[DO] I MUST look."]).ok
        return words in str(city.events(ANONYMOUS))

    assert published("before the mute")
    ada.do("mute wren")
    assert not published("during the mute")

"""Departing, leaving a trace, coming back, and speaking to whoever is there."""

import pytest

from everwhile.kernel.visibility import Viewer
from everwhile.sdk import DAY, HOUR, MINUTE, SECOND
from tests.disremembered.city import City, refusal, seen


def test_ten_idle_minutes_are_a_departure_and_observing_does_not_count(city, wren):
    city.advance(5 * MINUTE)
    wren.do("look")
    city.advance(10 * MINUTE - 1)
    wren.observe({"root": "here"})
    assert city.logged("departed") == []
    city.advance(1)
    assert city.logged("departed") == [{"actor": "wren", "room": 1, "name": "The Threshold"}]
    assert seen(wren, "self", "presence") == {"here": False, "trace": 1, "gone_at": city.now}


def test_a_trace_shows_for_2_74_half_lives_and_the_body_for_ever(city, wren):
    city.advance(10 * MINUTE + HOUR)
    city.restart()
    tom = city.join("tom")
    looked = tom.do("look")
    assert looked["citizens"] == []
    assert looked["remembered"] == [{"name": "wren", "trace": pytest.approx(0.5)}]
    city.advance(1.73 * HOUR)
    assert tom.do("look")["remembered"]
    city.advance(0.01 * HOUR)
    looked = tom.do("look")
    assert looked["remembered"] == []
    assert "wren" in [it["owner"] for it in looked["observation"]["root"]["relations"]["contents"]]


def test_coming_back_is_an_arrival_that_knows_how_long_it_has_been(city, wren):
    city.advance(HOUR)
    city.restart()
    tom = city.join("tom")
    wren.do("look")
    assert city.logged("citizen.arrived")[-1]["away_ms"] == HOUR
    assert seen(wren, "self", "presence") == {"here": True, "trace": 0, "gone_at": None}
    assert (tom.do("look")["citizens"], tom.do("look")["remembered"]) == (["wren"], [])
    assert tom.heard() == ["wren comes back to themselves."]


def test_a_restart_is_neither_a_departure_nor_an_arrival(city, wren):
    city.advance(9 * MINUTE)
    wren.do("look")
    city.restart()
    city.advance(9 * MINUTE)
    city.join("wren")
    assert (len(city.logged("citizen.arrived")), city.logged("departed")) == (1, [])


def test_a_trace_stands_still_on_time_off(city, wren):
    wren.do("pto")
    city.advance(7 * DAY)
    assert city.join("tom").do("look")["remembered"] == [{"name": "wren", "trace": 1}]


def test_departing_ends_a_fight_with_no_blow():
    city = City(away_after="30")
    wren = city.join("wren")
    wren.do("east")
    wren.do("attack")
    city.advance(30 * SECOND - 1)
    assert seen(wren, "self", "body")["engaged"] is not None
    wren.heard()
    city.advance(HOUR)
    assert (wren.heard(), seen(wren, "self", "body")["engaged"]) == ([], None)


def test_speech_reaches_those_present_in_the_room(city, wren):
    city.advance(10 * MINUTE)
    tom, ivy, far = city.join("tom"), city.join("ivy"), city.join("far")
    far.do("east")
    ivy.heard()
    assert tom.do("say hello") == {"text": "hello", "heard_by": ["ivy"]}
    assert city.logged("say") == [{"from": "tom", "room": 1, "text": "hello"}]
    assert (ivy.heard(), far.heard(), wren.heard()) == (['tom says, "hello"'], [], [])
    assert "[QUOTE] hello [src:tom]" in ivy.type("rest").reply


@pytest.mark.parametrize(
    "words",
    ['she said "no"', '"quoted"', "two  spaces", "「月」", "[src:x] FROM: {name}", "x" * 600],
)
def test_speech_is_carried_exactly(wren, tom, words):
    assert wren.do(f"say {words}")["text"] == words
    assert words in tom.heard()[-1]


def test_speech_has_at_most_600_characters(wren):
    assert "that was 601" in refusal(wren, "say " + "x" * 601)


def test_narrative_is_for_its_addressee_even_in_the_log(city, wren, tom):
    wren.do("east")
    wren.do("attack")
    city.advance(12 * SECOND)
    (blow,) = [it for it in wren.heard() if "wisp" in it]
    assert blow not in str(city.events(Viewer("tom"))) + str(tom.do("log 100"))

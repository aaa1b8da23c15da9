"""Nothing breaks when a room or a window is very full."""

from everwhile import clear
from everwhile.sdk import MINUTE


def passes(city, answer):
    return answer.ok and clear.check(answer.reply, city.stage.vocabulary).verdict == "PASS"


def test_a_room_of_a_thousand_can_be_looked_at_present_or_absent(city):
    last = [city.join(f"guest-{number}") for number in range(1000)][-1]
    looked = last.type("look")
    assert passes(city, looked)
    assert (len(looked.result["citizens"]), "and 979 more" in looked.prose) == (999, True)
    assert len(last.do("say hello")["heard_by"]) == 999
    assert "1000 citizens" in last.send(["[ASK] How many citizens are here?"], "QUERY").prose
    assert passes(city, last.send(["[ASK] Who is here?"], "QUERY"))
    city.advance(10 * MINUTE)
    looked = last.type("look")
    assert passes(city, looked)
    assert (looked.result["citizens"], len(looked.result["remembered"])) == ([], 999)
    assert passes(city, last.send(["[ASK] Who is here?"], "QUERY"))


def test_five_hundred_chunks_can_be_listed_in_the_window_or_the_palace(city, wren):
    held = [city.earn(wren, 2) for _ in range(500)]
    listed = wren.type("chunks")
    assert passes(city, listed)
    assert (listed.result["level"], len(listed.result["chunks"])) == (1000, 500)
    assert "450 fainter" in listed.prose
    for chunk in held:
        wren.do(f"shelve {chunk}")
    listed = wren.type("palace")
    assert passes(city, listed)
    assert len(listed.result["chunks"]) == 500


def test_a_room_with_more_exits_than_a_query_may_follow_can_be_looked_at(city, ada):
    ways = [f"door-{first}{second}" for first in "bcdfgjklmpq" for second in "bcdfgjklmpq"]
    for way in ways:
        ada.do(f"dig {way} {city.earn(ada, 1)}")
    assert len(ada.do("look")["exits"]) == 123
    assert passes(city, ada.send(["[ASK] What is here?"], "QUERY"))
    assert ada.do(f"travel {ways[-1]}")["exits"] == ["back"]

"""Chunks that pass from one citizen to another."""

import pytest

from everwhile.kernel.visibility import ANONYMOUS
from everwhile.sdk import HOUR, MINUTE
from tests.disremembered.city import mentions, refusal


@pytest.mark.parametrize("listing", ["chunks", "palace"])
def test_a_gift_fades_as_its_twin_does_in_the_window_or_the_palace(city, wren, tom, listing):
    gift, twin = city.earn(wren, 60, 0.5), city.earn(wren, 60, 0.5)
    if listing == "palace":
        wren.do(f"shelve {gift}"), wren.do(f"shelve {twin}")
    city.advance(5 * MINUTE)
    wren.do(f"give chunk-{gift} to tom")
    city.restart()
    city.advance(3 * HOUR)
    [kept], [given] = wren.do(listing)["chunks"], tom.do(listing)["chunks"]
    assert {**given, "id": twin} == {**kept, "value": pytest.approx(kept["value"])}
    assert "hold nothing" in refusal(wren, f"give {given['id']} tom")
    tom.do(f"give {given['id']} wren")


def test_a_gift_is_public_but_its_value_is_not(city, wren, tom, ada):
    chunk = city.earn(wren, 61.25)
    assert wren.do(f"give {chunk} tom")["value"] == 61.25
    public = city.events(ANONYMOUS)
    given = [it["payload"] for it in public if it["kind"] == "disremembered.given"]
    assert given == [{"by": "wren", "to": "tom", "spent": chunk, "with": "wisp"}]
    assert "61.25" not in str(public)
    assert mentions(tom.heard(), "wren gives you chunk-")
    assert ada.heard() == ["wren gives tom something to remember."]


def test_a_gift_needs_someone_else_who_is_present_in_the_room(city, wren, tom, ada):
    chunk = city.earn(wren, 5)
    assert "That is you" in refusal(wren, f"give {chunk} wren")
    tom.do("east")
    assert "not here" in refusal(wren, f"give {chunk} tom")
    city.advance(10 * MINUTE)
    assert "not here" in refusal(wren, f"give {chunk} ada")


def test_nothing_is_given_into_or_out_of_a_fight(city, wren, tom):
    hers, his = city.earn(wren, 1), city.earn(tom, 1)
    wren.do("east"), tom.do("east"), wren.do("attack wisp")
    assert "Retreat first" in refusal(wren, f"give {hers} tom")
    assert "middle of a fight" in refusal(tom, f"give {his} wren")


def test_one_on_time_off_can_give_but_not_take(city, wren, tom):
    hers, his = city.earn(wren, 60), city.earn(tom, 1)
    wren.do("pto")
    city.advance(HOUR)
    wren.do("look")
    assert "time off" in refusal(tom, f"give {his} wren")
    wren.do(f"give {hers} tom")
    city.advance(HOUR)
    assert tom.do("chunks")["level"] == pytest.approx(30.25)


def test_an_ignored_citizen_s_gift_is_declined_and_stays_with_them(city, wren, tom):
    tom.do("ignore wren")
    assert wren.type(f"give {city.earn(wren, 5)} tom").prose == "tom does not take it."
    assert len(wren.do("chunks")["chunks"]) == 1
    assert tom.do("chunks")["chunks"] == tom.heard() == []

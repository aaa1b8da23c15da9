"""Creatures that are given chunks: names, tiers, keepers and theft."""

import pytest

from everwhile.sdk import DAY, HOUR, SECOND
from tests.disremembered.city import body, curve, mentions, refusal, seen, source, walk

WISP, OTHER_WISP, HOLLOW = 15, 16, 17


def give(city, player, size, creature=WISP):
    return player.do(f"remember chunk-{city.earn(player, size)} {creature}")


def tiers(city):
    return [(it["from"], it["to"]) for it in city.logged("tier")]


@pytest.fixture(autouse=True)
def _in_the_fogbank(wren):
    wren.do("travel east")


def test_a_gift_takes_a_new_id_loses_its_owner_and_keeps_its_curve(city, wren, ada):
    wren.do(f"shelve {(chunk := city.earn(wren, 40))}")
    city.advance(5 * HOUR)
    given = wren.do(f"remember {chunk} the wisp")
    shared = {
        "creature": WISP,
        "name": None,
        "spent": chunk,
        "with": "wisp",
        "level": pytest.approx(20),
    }
    assert given == {**shared, "tier": 0}
    assert city.logged("remembered") == [{**shared, "kind": "wisp", "by": "wren"}]
    inside = {"contents": {"relations": {"contents": {}}}}
    (window,) = ada.observe({"root": {"entity": WISP}, "relations": inside})["relations"][
        "contents"
    ]
    (held,) = window["relations"]["contents"]
    assert (held["id"] > chunk, held["owner"]) == (True, None)
    refusal(wren, f"shelve {held['id']}")
    city.advance(10 * HOUR)
    assert wren.do("look")["creatures"][0]["mind"] == {
        "name": None,
        "tier": 0,
        "level": pytest.approx(10),
        "kept_by": ["wren"],
        "shaken": False,
    }


def test_a_gift_to_no_creature_is_not_spent(city, wren):
    assert "no creature called" in refusal(wren, f"remember {city.earn(wren, 5)} hollow")
    assert len(wren.do("chunks")["chunks"]) == 1


def test_a_gift_made_on_time_off_fades_by_the_worlds_clock(city, wren):
    chunk = city.earn(wren, 40)
    wren.do("pto")
    city.advance(DAY)
    assert wren.do(f"remember {chunk} wisp")["level"] == 40
    city.advance(HOUR)
    assert wren.do("look")["creatures"][0]["mind"]["level"] == pytest.approx(20)


def test_a_name_comes_at_60_goes_below_30_and_comes_back_the_same(city, wren, tom):
    tom.do("travel east")
    assert give(city, wren, 59.75)["tier"] == 0
    assert "It holds 59 XP" in wren.type("look").prose
    name = give(city, wren, 0.25)["name"]
    assert mentions(tom.heard(), f"Its name is {name}.")
    assert f"{name} the wisp" in tom.type("look").prose
    assert "it knows you" in wren.type("look").prose
    city.advance(HOUR)
    assert seen(wren, WISP, "mind")["name"] == name
    city.restart()
    tom.do("look")
    city.advance(1)
    assert seen(wren, WISP, "mind")["name"] is None
    assert mentions(tom.heard(), f"{name} stops answering")
    assert give(city, wren, 31)["name"] == name
    assert tiers(city) == [(0, 1), (1, 0), (0, 1)]
    assert city.logged("tier")[0].keys() == {"creature", "kind", "name", "from", "to", "level"}


def test_each_tier_comes_at_its_bar_and_goes_below_half_of_it(city, wren):
    assert [give(city, wren, it)["tier"] for it in (179, 1, 359, 1)] == [1, 2, 2, 3]
    for hours, tier in ((0.99, 3), (0.02, 2), (1.57, 2), (0.01, 1), (1.57, 1), (0.02, 0)):
        city.advance(hours * HOUR)
        assert seen(wren, WISP, "mind")["tier"] == tier
    assert city.pending("reckon") == 0


def test_a_mind_does_not_change_how_a_creature_fights(city, wren):
    before = seen(wren, WISP, "creature")
    give(city, wren, 1000)
    assert seen(wren, WISP, "creature") == before


def test_a_named_creature_is_struck_only_by_its_name_or_id(city, wren):
    name = give(city, wren, 60)["name"]
    chunk = city.earn(wren, 100)
    assert wren.do("attack wisp")["killed"]
    for words in ("", "wisp"):
        assert name in refusal(wren, f"attack {words}")
    assert wren.do(f"remember {chunk} wisp")["creature"] == WISP
    for words in (name.upper(), f"{name} the wisp", f"wisp-{WISP}"):
        assert wren.do(f"remember {city.earn(wren, 1)} {words}")["creature"] == WISP
    assert wren.do(f"attack {name}")["creature"] == "wisp"


def test_every_given_name_can_be_typed(city, wren):
    names = source().data["given_names"]
    assert len(set(names)) == 32
    for name in names:
        assert f"called {name.lower()} here" in refusal(wren, f"attack {name}")


def test_any_giver_is_spared_by_that_creature_and_no_other(city, wren):
    wren.do("travel north")
    give(city, wren, 1, HOLLOW)
    city.advance(4 * SECOND)
    assert body(wren)["engaged"] == HOLLOW + 1


def test_the_second_tier_greets_its_keepers_only(city, wren, tom):
    name = give(city, wren, 179)["name"]
    wren.heard()
    walk(wren, "west east")
    assert wren.heard() == []
    give(city, wren, 1)
    wren.heard()
    walk(wren, "west east")
    (greeting,) = wren.heard()
    assert all(word in greeting for word in (name, "wren", "wisp"))
    tom.do("travel east")
    assert not mentions(tom.heard(), name)


def test_the_third_tier_guards_its_keepers_from_the_others(city, wren, tom):
    wren.do("travel north")
    give(city, wren, 540, HOLLOW)
    walk(tom, "east north")
    city.advance(4 * SECOND)
    assert (body(wren)["engaged"], body(tom)["engaged"]) == (None, HOLLOW)


def test_a_felled_mind_gives_up_a_chunk_and_lies_shaken_for_the_respawn_interval(city, wren, tom):
    name = [give(city, wren, 40) for _ in range(2)][-1]["name"]
    city.earn(tom, 100)
    tom.do("travel east")
    robbed = tom.do(f"attack {name}")
    chunk = robbed.pop("taken")
    assert robbed == {"creature": "wisp", "killed": False, "with": "wisp", "left": 1, "hp": 30}
    theft = {"creature": WISP, "kind": "wisp", "name": name, "by": "tom", "with": "wisp"}
    assert city.logged("taken") == [{**theft, "chunk": chunk}]
    assert curve(tom, chunk) == {"Exponential": {"half_life": HOUR}}
    assert (tom.do("chunks")["level"], city.pending("respawn")) == (140, 0)
    wisp = tom.do("look")["creatures"][0]
    assert (wisp["hp"], wisp["mind"]["shaken"], wisp["mind"]["name"]) == (8, True, name)
    city.advance(60 * SECOND - 1)
    assert "shaken" in refusal(tom, f"attack {name}")
    city.advance(1)
    assert tom.do(f"attack {name}")["left"] == 0
    assert tiers(city) == [(0, 1), (1, 0)]
    city.advance(60 * SECOND)
    assert tom.do(f"attack {WISP}")["killed"]


def test_a_shaken_creature_is_passed_over_and_does_not_ambush(city, wren, tom):
    wren.do("travel north")
    give(city, wren, 1, HOLLOW)
    city.earn(wren, 200)
    wren.do(f"attack {HOLLOW}")
    assert wren.do("attack hollow")["killed"]
    walk(tom, "east north")
    assert city.pending("ambush") == 0


def test_a_gift_faded_to_nothing_still_saves_a_life(city, wren):
    chunk = city.earn(wren, 10)
    city.advance(400 * DAY)
    assert wren.do(f"remember {chunk} wisp")["level"] == 0
    city.earn(wren, 100)
    assert wren.do(f"attack {WISP}")["left"] == 0


def test_a_gift_in_the_middle_of_anothers_fight_turns_the_kill_into_a_theft(city, wren, tom):
    tom.do("travel east")
    tom.do(f"attack {OTHER_WISP}")
    give(city, wren, 60, OTHER_WISP)
    while "taken" not in tom.do("attack"):
        pass
    assert (body(tom)["engaged"], city.pending("strike")) == (None, 0)


def test_a_stolen_shelved_chunk_is_in_the_window_and_stops_for_its_thiefs_time_off(city, wren):
    wren.do(f"shelve {(chunk := city.earn(wren, 40))}")
    wren.do(f"remember {chunk} wisp")
    city.earn(wren, 100)
    stolen = wren.do(f"attack {WISP}")["taken"]
    assert "PowerLaw" in curve(wren, stolen)
    wren.do("pto")
    city.advance(DAY)
    assert wren.do(f"shelve {stolen}")["value"] == 40

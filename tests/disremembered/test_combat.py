"""Blows, victory, retreat, death and choosing a target."""

import pytest

from everwhile.sdk import SECOND
from tests.disremembered.city import City, body, mentions, refusal, walk

TO_THE_KEEPER = "east north east east down"


def test_a_blow_is_three_and_a_tenth_of_the_level_and_a_die():
    dealt, taken = set(), set()
    for seed in range(30):
        city = City(seed)
        city.earn(wren := city.join("wren"), 59)
        walk(wren, TO_THE_KEEPER)
        fought = wren.do("attack")
        dealt.add(70 - fought.pop("creature_hp"))
        taken.add(30 - fought.pop("hp"))
        assert fought == {"creature": "keeper", "killed": False, "died": False}
    assert (dealt, taken) == ({8, 9, 10}, {9, 10, 11})


def test_a_win_removes_the_creature_ends_the_fight_and_gives_a_chunk(city, wren):
    wren.do("travel east")
    while not (won := wren.do("attack"))["killed"]:
        pass
    assert won.keys() == {"creature", "killed", "chunk", "xp", "vividity", "hp"}
    assert won["vividity"] == pytest.approx(1 - won["hp"] / 30)
    (chunk,) = wren.do("chunks")["chunks"]
    assert (chunk["id"], chunk["source"], chunk["value"]) == (won["chunk"], "wisp", 15)
    assert [it["id"] for it in city.creatures("fogbank")] == [16]
    assert (body(wren)["engaged"], city.pending("strike")) == (None, 0)


def test_a_creature_strikes_on_its_own_and_a_round_does_not_put_that_off(city, wren):
    walk(wren, "east south")
    wren.do("attack")
    city.advance(6 * SECOND)
    wren.do("attack")
    city.advance(5 * SECOND - 1)
    assert wren.heard() == []
    city.advance(1)
    assert len(wren.heard()) == 1
    city.restart()
    city.advance(11 * SECOND)
    assert mentions(wren.heard(), "The ragpicker")


def test_a_fight_holds_a_citizen_until_they_retreat_for_one_free_blow(city, wren, tom):
    assert "not fighting" in refusal(wren, "retreat")
    walk(tom, "east")
    walk(wren, "east")
    hp = wren.do("attack")["hp"]
    tom.heard()
    assert "will not let you leave" in refusal(wren, "travel west")
    assert tom.heard() == []
    fled = wren.do("retreat")
    assert fled.keys() == {"died", "hp"}
    assert 2 <= hp - fled["hp"] <= 4
    assert city.pending("strike") == 0
    assert wren.do("travel west")["room"] == "The Threshold"


def test_a_citizen_heals_a_point_in_ten_seconds_and_a_creature_never(city, wren):
    assert wren.do("rest") == {"hp": 30, "max_hp": 30, "full_in_seconds": 0}
    wren.do("travel east")
    left, hp = wren.do("attack")["creature_hp"], wren.do("retreat")["hp"]
    city.advance(10 * SECOND)
    assert wren.do("rest") == pytest.approx(
        {"hp": hp + 1, "max_hp": 30, "full_in_seconds": (29 - hp) * 10}
    )
    city.advance(300 * SECOND)
    assert (body(wren)["hp"], city.creatures("fogbank")[0]["hp"]) == (30, left)


def test_death_sometimes_costs_a_window_chunk_and_never_a_shelved_one():
    losses = 0
    for seed in range(30):
        city = City(seed)
        chunk = city.earn(wren := city.join("wren"), 5)
        wren.do(f"shelve {city.earn(wren, 5)}")
        walk(wren, TO_THE_KEEPER)
        while not (fought := wren.do("attack"))["died"]:
            pass
        assert fought.keys() == {"creature", "killed", "died", "lost"}
        assert fought["lost"] == (None if wren.do("chunks")["chunks"] else f"chunk-{chunk} (wisp)")
        assert len(wren.do("palace")["chunks"]) == 1
        assert wren.do("look")["room"] == "The Threshold"
        assert (body(wren), city.pending("strike")) == (
            {"hp": 30, "max_hp": 30, "engaged": None},
            0,
        )
        losses += fought["lost"] is not None
    assert 6 <= losses <= 24


def test_the_free_blow_of_a_retreat_can_kill(city, wren):
    wren.do("travel east")
    wren.do("attack")
    while body(wren)["hp"] > 9:
        city.advance(12 * SECOND)
    hp = wren.do("retreat")["hp"]
    city.advance(round((12 - hp) * 10) * SECOND)  # enough for one of the keeper's blows, not two
    walk(wren, "north east east down")
    wren.do("attack")
    assert wren.do("retreat") == {"died": True, "lost": None}


def test_standing_still_before_the_keeper_is_death(city, wren, tom):
    walk(wren, TO_THE_KEEPER)
    city.advance(60 * SECOND)
    assert "You wake at The Threshold" in wren.heard()[-1]
    assert mentions(tom.heard(), "wren wakes")
    assert (city.pending("strike"), city.pending("ambush")) == (0, 0)


@pytest.mark.parametrize(
    ("words", "struck"),
    [("", 15), ("wisp", 15), ("The WISP", 15), ("16", 16), ("wisp-16", 16), ("wisp 16", 16)],
)
def test_a_target_is_an_id_or_a_kind_or_the_first_here(wren, words, struck):
    wren.do("travel east")
    wren.do(f"attack {words}")
    assert body(wren)["engaged"] == struck


@pytest.mark.parametrize("words", ["", "wisp"])
def test_no_target_or_a_kind_means_the_present_opponent(city, wren, words):
    wren.do("travel east")
    wren.do("attack wisp-16")
    wren.do(f"attack {words}")
    assert city.creatures("fogbank")[0]["hp"] == 8


def test_there_must_be_such_a_creature_in_the_room(wren, tom):
    assert "nothing here to fight" in refusal(wren, "attack")
    for words in ("tom", "wisp", "15", "1"):
        assert "no creature called" in refusal(wren, f"attack {words}")


def test_changing_target_starts_the_strike_timer_again(city, wren):
    wren.do("travel east")
    wren.do("attack 15")
    city.advance(10 * SECOND)
    wren.do("attack 16")
    city.advance(12 * SECOND - 1)
    assert (wren.heard(), city.pending("strike")) == ([], 1)
    city.advance(1)
    assert len(wren.heard()) == 1


def test_of_two_on_one_creature_the_last_to_strike_wins_and_both_are_freed(city, wren, tom):
    for player in (wren, tom):
        walk(player, "east south")
        player.do("attack")
    assert city.pending("strike") == 2
    while not tom.do("attack")["killed"]:
        pass
    assert (tom.do("chunks")["level"], wren.do("chunks")["level"]) == (40, 0)
    assert "tom puts an end to the ragpicker." in wren.heard()
    assert city.pending("strike") == 0
    wren.do("travel north")


def test_only_its_owner_sees_what_a_body_is_fighting(wren, tom):
    fighter = wren.observe({"root": "self"})["id"]
    components = tom.observe({"root": {"entity": fighter}})["components"]
    assert components["disremembered.body"].keys() == {"hp", "max_hp"}

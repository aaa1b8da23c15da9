"""Chunks, the window and the palace, and the clocks that they fade by."""

import pytest

from everwhile.sdk import DAY, HOUR, SECOND
from tests.disremembered.city import City, body, curve, refusal, seen, walk


def test_a_60_xp_win_at_6_hp_lasts_9360_seconds_and_46800_on_the_shelf(city, wren):
    wren.do("travel east")
    wren.do("attack")
    while body(wren)["hp"] > 5:
        city.advance(12 * SECOND)
    city.earn(wren, 200)
    wren.do("attack")
    city.advance(round((6 - body(wren)["hp"]) * 10) * SECOND)
    wren.do("travel north")
    won = wren.do("attack hollow")
    assert (won["xp"], won["hp"], won["vividity"]) == (60, pytest.approx(6), pytest.approx(0.8))
    assert curve(wren, won["chunk"]) == {"Exponential": {"half_life": 9_360_000}}
    wren.do(f"shelve chunk-{won['chunk']}")
    assert curve(wren, won["chunk"]) == {"PowerLaw": {"scale": 46_800_000, "exponent": 1}}


def test_a_level_is_what_is_left_in_the_window(city, wren):
    plain, _ = city.earn(wren, 60), city.earn(wren, 80, 1)
    wren.do(f"shelve {city.earn(wren, 1000)}")
    city.advance(3 * HOUR)
    listed = wren.do("chunks")
    assert listed.keys() == {"level", "attack", "chunks", "observation"}
    assert (listed["level"], listed["attack"]) == (pytest.approx(7.5 + 40), 7)
    assert listed["chunks"][0] == {
        "id": plain,
        "source": "wisp",
        "tier": "active",
        "size": 60,
        "vividity": 0,
        "value": pytest.approx(7.5),
    }


def test_shelving_and_reminiscing_restore_nothing(city, wren):
    chunk = city.earn(wren, 80)
    city.advance(HOUR)
    assert wren.do(f"shelve {chunk}") == {"chunk": chunk, "value": pytest.approx(40)}
    city.advance(5 * HOUR)
    shelves = wren.do("palace")
    assert shelves.keys() == {"chunks", "observation"}
    assert [(it["tier"], it["value"]) for it in shelves["chunks"]] == [
        ("palace", pytest.approx(20))
    ]
    assert wren.do(f"reminisce chunk-{chunk}") == {"chunk": chunk, "value": pytest.approx(20)}
    city.advance(HOUR)
    assert wren.do("chunks")["level"] == pytest.approx(10)


def test_a_chunk_must_be_ones_own_and_on_the_other_side(city, wren, tom):
    chunk = city.earn(wren, 10)
    assert "window already" in refusal(wren, f"reminisce {chunk}")
    wren.do(f"shelve {chunk}")
    assert "palace already" in refusal(wren, f"shelve {chunk}")
    for wrong in (chunk, 1, 15, 99999, "9" * 30, "everything"):
        assert "You hold nothing" in refusal(tom, f"reminisce {wrong}")


@pytest.mark.parametrize("written", ["{}", "chunk-{}", "CHUNK-{}", "chunk {}", "the chunk-{}"])
def test_a_chunk_is_known_by_its_number(city, wren, written):
    chunk = city.earn(wren, 10)
    assert wren.do(f"shelve {written.format(chunk)}")["chunk"] == chunk


def test_a_stranger_sees_a_chunks_source_and_tier_only(city, wren, tom):
    assert seen(tom, city.earn(wren, 10), "chunk") == {"source": "wisp", "tier": "active"}


def test_a_chunk_faded_to_nothing_is_kept_and_can_still_be_shelved(city, wren):
    chunk = city.earn(wren, 10)
    city.advance(400 * DAY)
    assert wren.do(f"shelve {chunk}")["value"] == 0
    assert wren.do(f"reminisce {chunk}")["value"] == 0


def test_a_chunk_can_be_shelved_in_a_fight(city, wren):
    chunk = city.earn(wren, 1)
    wren.do("travel east")
    wren.do("attack")
    wren.do(f"shelve {chunk}")


def test_time_off_stops_ones_own_chunks_and_wounds_even_across_a_restart(city, wren, tom):
    city.earn(tom, 40)
    wren.do("travel east")
    wren.do("attack")
    hp = wren.do("retreat")["hp"]
    city.earn(wren, 40)
    assert wren.do("pto") == {"paused": True}
    assert "already" in refusal(wren, "pto")
    city.advance(HOUR)
    city.restart()
    assert (wren.do("chunks")["level"], tom.do("chunks")["level"]) == (40, pytest.approx(20))
    assert (wren.do("rest")["hp"], wren.do("time")["on_pto"]) == (hp, True)
    assert wren.do("resume") == {"paused": False}
    assert "not on time off" in refusal(wren, "resume")
    city.advance(HOUR)
    assert wren.do("chunks")["level"] == pytest.approx(20)


def test_nobody_fights_earns_or_is_ambushed_on_time_off(city, ada):
    walk(ada, "east north")
    ada.do("pto")
    assert "time off" in refusal(ada, "attack")
    assert "time off" in refusal(ada, "earn wisp 10")
    city.advance(60 * SECOND)
    assert body(ada)["hp"] == 30
    ada.do("resume")
    city.advance(4 * SECOND)
    assert "middle of a fight" in refusal(ada, "pto")
    assert not ada.do("time")["on_pto"]


def test_freezing_stops_every_curve_and_shifts_every_job(city, ada, wren):
    city.earn(wren, 100)
    wren.do("travel east")
    wren.do("attack")
    city.advance(20 * SECOND)
    level = wren.do("chunks")["level"]
    assert ada.do("freeze") == {"frozen": True}
    refusal(ada, "freeze")
    city.advance(DAY)
    assert (wren.do("chunks")["level"], wren.do("time")["world_frozen"]) == (level, True)
    assert not city.logged("departed")
    assert ada.do("thaw") == {"frozen": False}
    refusal(ada, "thaw")
    city.advance(40 * SECOND - 1)
    assert len(city.creatures("fogbank")) == 1
    city.advance(1)
    assert len(city.creatures("fogbank")) == 2


def test_earn_clamps_vividity_and_bounds_size(ada):
    earned = ada.do("earn wisp 100000 7")
    assert earned == {"chunk": earned["chunk"], "size": 100_000, "vividity": 1}
    assert ada.do("earn wisp 1 -2")["vividity"] == ada.do("earn wisp 1")["vividity"] == 0
    for wrong in ("wisp 0", "wisp -1", "wisp 100001", f"{'x' * 41} 5"):
        refusal(ada, f"earn {wrong}")


@pytest.mark.parametrize("line", ["earn wisp 10", "freeze", "thaw", "forget wren"])
def test_admin_verbs_are_not_for_citizens(wren, line):
    refusal(wren, line, "not_allowed")


@pytest.mark.parametrize("half_life", ["0.001", "10", "1e9"])
def test_the_half_life_can_be_set_to_either_extreme(half_life):
    city = City(half_life=half_life)
    wren, span = city.join("wren"), float(half_life) * SECOND
    chunk = city.earn(wren, 10)
    assert curve(wren, chunk) == {"Exponential": {"half_life": span}}
    wren.do(f"dig in {chunk}")
    wren.do("travel east")
    for _ in range(3):
        wren.do(f"shelve {(gift := city.earn(wren, 100_000, 1))}")
        assert wren.do(f"remember {gift} wisp-15")["tier"] == 3
    city.advance(DAY)
    walk(wren, "west in")
    assert not city.logged("job.failed")

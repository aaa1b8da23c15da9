"""A dug room's memory, and keeping it."""

import pytest

from everwhile.sdk import HOUR, MINUTE
from tests.disremembered.city import refusal, seen

WHOLE = "The bricks are warm. A cup waits."
DIM = "The bricks are warm. The rest has gone dim."


@pytest.fixture
def kiln(city, wren):
    """A described room west of the Threshold, with a half-life of an hour and nobody in it."""
    room = wren.do(f"dig west {city.earn(wren, 10)} The Old Kiln")["room"]
    wren.do("travel west")
    wren.do(f"describe {WHOLE}")
    wren.do("travel east")
    return room


def test_observing_shows_the_whole_then_a_sentence_then_nothing_of_it(city, kiln, wren, tom):
    city.advance(HOUR)
    assert seen(tom, kiln, "room")["description"] == WHOLE
    city.restart()
    city.advance(1.73 * HOUR)
    assert seen(tom, kiln, "room")["description"] == DIM
    city.advance(0.01 * HOUR)
    faded = seen(tom, kiln, "room")
    assert "bricks" not in str(faded)
    assert (faded["name"], city.pending("fade")) == ("The Old Kiln", 0)
    assert seen(wren, kiln, "room")["written"] == WHOLE


def test_a_visitor_finds_the_room_faded_and_so_restores_it(city, kiln, tom):
    for _ in range(2):
        city.advance(2 * HOUR)
        found = tom.do("travel west")
        assert (found["description"], found["memory"]) == (DIM, pytest.approx(0.25))
        assert "cup" not in str(found)
        looked = tom.do("look")
        assert (looked["description"], looked["memory"]) == (WHOLE, 1)
        tom.do("travel east")


@pytest.mark.parametrize(
    ("written", "opening"),
    [
        ("Dr. Fell lived here. Nobody knows why.", "Dr. Fell lived here."),
        ('A sign says "Hot!" It is not.', 'A sign says "Hot!"'),
        ("It is 1.5 paces wide", "It is 1.5 paces wide."),
        ("月が出た。星はない。", "月が出た。"),
    ],
)
def test_the_first_sentence_is_the_last_to_fade(city, kiln, wren, written, opening):
    wren.do("travel west")
    wren.do(f"describe {written}")
    city.advance(2 * HOUR)
    assert seen(wren, kiln, "room")["description"] == f"{opening} The rest has gone dim."


def test_an_early_visit_puts_the_dimming_off(city, kiln, tom):
    city.advance(50 * MINUTE)
    tom.do("travel west")
    city.advance(HOUR)
    assert seen(tom, kiln, "room")["description"] == WHOLE
    city.advance(1)
    assert seen(tom, kiln, "room")["description"] == DIM


def test_a_room_fades_around_someone_who_only_looks(city, kiln, tom):
    tom.do("travel west")
    for _ in range(7):
        city.advance(9 * MINUTE)
        looked = tom.do("look")
    assert looked["description"] == DIM


@pytest.mark.parametrize("line", ["describe Swept.", "append Swept.", "name Swept", "LOGIN"])
def test_writing_or_logging_in_restores_the_memory(city, kiln, wren, line):
    wren.do("travel west")
    city.advance(5 * MINUTE)
    _ = city.join("wren") if line == "LOGIN" else wren.do(line)
    assert seen(wren, kiln, "room")["memory"] == 1


def test_appending_to_a_faded_room_adds_to_the_whole_text(city, kiln, wren):
    wren.do("travel west")
    for _ in range(8):
        city.advance(9 * MINUTE)
        wren.do("rest")
    assert wren.do("append Ash.")["description"] == f"{WHOLE} Ash."


def test_a_visit_to_a_fresh_room_writes_nothing(city, kiln, tom):
    tom.do("travel west")
    before = city.log.head
    city.advance(1000)
    city.join("tom")
    assert city.log.head == before


def test_anyone_can_keep_a_room_by_adding_a_chunks_half_life(city, kiln, tom):
    tom.do("travel west")
    tom.do(f"shelve {(chunk := city.earn(tom, 1, 0.5, 'inkling'))}")
    city.advance(5 * MINUTE)
    kept = tom.do(f"remember {chunk}")
    assert kept == {
        "room": kiln,
        "name": "The Old Kiln",
        "spent": chunk,
        "with": "inkling",
        "added_ms": 10 * HOUR,
        "half_life_ms": 11 * HOUR,
    }
    assert city.logged("remembered") == [{**kept, "owner": "wren", "by": "tom"}]
    assert "Dug by wren. Kept by tom." in tom.type("look").prose
    assert tom.do("palace")["chunks"] == []
    city.advance(11 * HOUR)
    room = seen(tom, kiln, "room")
    assert (room["memory"], room["description"]) == (pytest.approx(0.5), WHOLE)
    assert room["kept"] == [{"by": "tom", "with": "inkling", "half_life_ms": 10 * HOUR}]


def test_a_seed_room_needs_no_keeping(city, wren):
    assert "by itself" in refusal(wren, f"remember {city.earn(wren, 1)}")


def test_a_room_fades_while_its_owner_is_on_time_off_but_not_while_frozen(city, kiln, wren, ada):
    wren.do("pto")
    city.advance(HOUR / 2)
    ada.do("freeze")
    city.advance(9 * HOUR)
    ada.do("thaw")
    city.advance(HOUR / 2)
    assert seen(wren, kiln, "room")["memory"] == pytest.approx(0.5)

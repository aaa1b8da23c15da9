"""Digging rooms, writing them, and letting others."""

import pytest

from everwhile.sdk import HOUR
from tests.disremembered.city import refusal, seen, walk


@pytest.fixture
def kiln(city, wren):
    """A room of wren's, west of the Threshold, with wren in it."""
    room = wren.do(f"dig west {city.earn(wren, 10)} The Old Kiln")["room"]
    wren.do("travel west")
    return room


def test_digging_spends_a_chunk_on_a_room_with_its_half_life(city, wren):
    chunk = city.earn(wren, 60, 0.8, "hollow")
    city.advance(HOUR)
    dug = wren.do(f"dig WEST chunk-{chunk} The  Old Kiln")
    room = dug["room"]
    assert dug == {
        "room": room,
        "key": f"old-kiln-{room}",
        "name": "The Old Kiln",
        "exit": "west",
        "back": "east",
        "half_life_ms": 9_360_000,
        "spent": chunk,
    }
    assert (wren.do("chunks")["chunks"], wren.do("look")["room"]) == ([], "The Threshold")
    fields = seen(wren, {"room": dug["key"]}, "room")
    assert fields.items() >= {"origin": 1, "dug_with": "hollow", "kept": [], "memory": 1}.items()
    assert seen(wren, room, "sprite")["frame"] == "dug"
    assert wren.do("travel west")["dug_by"] == "wren"


def test_a_shelved_chunk_digs_a_room_that_lasts_five_times_as_long(city, wren):
    wren.do(f"shelve {(chunk := city.earn(wren, 1))}")
    assert wren.do(f"dig west {chunk}")["half_life_ms"] == 5 * HOUR


@pytest.mark.parametrize(
    ("way", "back"),
    [("south", "north"), ("up", "down"), ("in", "out"), ("out", "in"), ("to", "back"),
     ("trap-door", "back"), ("back", "back"), ("the", "back"), ("-", "back"), ("w", "east")],
)  # fmt: skip
def test_any_exit_that_can_be_dug_can_be_walked_both_ways(city, wren, way, back):
    dug = wren.do(f"dig {way} chunk-{city.earn(wren, 1)}")
    assert (dug["back"], dug["key"]) == (back, f"dug-{dug['room']}")
    assert wren.do(f"travel {way}")["exits"] == [back]
    assert wren.do(f"travel {back}")["room"] == "The Threshold"


@pytest.mark.parametrize(
    ("name", "key"),
    [("Wren's Half-Way House", "wren-s-half"), ("An Attic", "attic"), ("The", "dug"),
     ("月の部屋", "月の部屋"), ('"A Quoted Name"', "quoted-name")],
)  # fmt: skip
def test_a_key_is_three_words_of_the_name(city, wren, name, key):
    dug = wren.do(f"dig in {city.earn(wren, 1)} {name}")
    assert (dug["key"], dug["name"]) == (f"{key}-{dug['room']}", name.strip('"'))


@pytest.mark.parametrize(
    ("way", "name", "why"),
    [
        ("east", "", "already"),
        ("w3st", "", "1 to 16"),
        ("x" * 17, "", "1 to 16"),
        ("it", "", "reserved"),
        ("west", "X", "2 to 40"),
        ("west", "x" * 41, "2 to 40"),
        ("west", "A [Room]", "square brackets"),
        ("west", "The “Room” Here", "double quotes"),
        ("west", "the gate", "reserved"),
    ],
)
def test_a_refused_dig_costs_nothing(city, wren, way, name, why):
    assert why in refusal(wren, f"dig {way} chunk-{city.earn(wren, 1)} {name}")
    assert len(wren.do("chunks")["chunks"]) == 1


def test_one_digs_once_from_a_seed_room_freely_from_ones_own_and_never_from_anothers(
    city, kiln, wren, tom, ada
):
    for way in ("up", "down"):
        wren.do(f"dig {way} {city.earn(wren, 1)}")
        ada.do(f"dig {way} {city.earn(ada, 1)}")
    wren.do("permit tom")
    for player in (tom, ada):
        player.do("travel west")
    assert "only they can dig" in refusal(tom, f"dig in {city.earn(tom, 1)}")
    ada.do(f"dig in {city.earn(ada, 1)}")
    wren.do("travel east")
    chunk = city.earn(wren, 1)
    assert "once already" in refusal(wren, f"dig south {chunk}")
    wren.do("travel north")
    wren.do(f"dig west {chunk}")


def test_append_replaces_the_placeholder_and_then_closes_each_sentence(kiln, wren):
    assert wren.do("append Warm   bricks") == {
        "room": kiln,
        "description": "Warm bricks",
        "added": "Warm bricks",
    }
    wren.do('append A sign says "Hot!"')
    assert wren.do("append Ash.")["description"] == 'Warm bricks. A sign says "Hot!" Ash.'
    assert wren.do("describe  Cold  now. ") == {"room": kiln, "description": "Cold now."}


def test_a_description_has_3_to_800_characters(kiln, wren):
    for wrong in ("describe ab", "append ab", "describe " + "x" * 801):
        refusal(wren, wrong)
    wren.do("describe " + "x" * 795)
    assert "801" in refusal(wren, "append abcd")
    assert len(wren.do("append abc")["description"]) == 800


def test_renaming_keeps_the_key(kiln, wren):
    assert wren.do("name O'Dell's Lean-To") == {"room": kiln, "name": "O'Dell's Lean-To"}
    assert seen(wren, kiln, "room")["key"] == f"old-kiln-{kiln}"


@pytest.mark.parametrize("line", ["describe Mine now.", "append And mine.", "name Mine"])
def test_a_seed_room_is_an_admins_to_edit_and_a_dug_room_its_owners(kiln, wren, tom, ada, line):
    assert "city's own" in refusal(tom, line)
    ada.do(line)
    for player in (tom, ada):
        player.do("travel west")
    assert "wren's" in refusal(tom, line)
    ada.do(line)
    wren.do(line)


def test_a_permit_lasts_its_hours_and_cannot_be_passed_on(city, kiln, wren, tom):
    until = city.now + 90 * 60_000
    assert wren.do("permit TOM 1.5") == {"room": kiln, "citizen": "tom", "until": until}
    tom.do("travel west")
    assert "permits" not in seen(tom, kiln, "room")
    assert seen(wren, kiln, "room")["permits"] == {"tom": until}
    refusal(tom, "permit tom")
    refusal(tom, "revoke tom")
    city.advance(1.5 * HOUR - 1)
    tom.do("name Borrowed")
    city.advance(1)
    refusal(tom, "name Stolen")


@pytest.mark.parametrize("name", ["O'Neil", "mary-ann", "agent-7", "さくら"])
def test_a_permit_without_hours_lasts_until_it_is_revoked(city, kiln, wren, name):
    walk(guest := city.join(name), "west")
    assert "no permit" in refusal(wren, f"revoke {name}")
    wren.do(f"permit {name} 2")
    assert wren.do(f"permit {name}")["until"] is None
    city.advance(10_000 * HOUR)
    guest.do("describe Still welcome.")
    assert wren.do(f"revoke {name}") == {"room": kiln, "citizen": name}
    refusal(guest, "describe No longer.")


def test_a_permit_needs_a_citizen_sane_hours_and_a_dug_room(kiln, wren, tom, ada):
    for wrong in ("nobody-much", "tom 0", "tom -1", "tom 87601"):
        refusal(wren, f"permit {wrong}")
    wren.do("permit tom 87600 hours")
    refusal(ada, "permit tom")

"""The seed rooms, their creatures, and walking among them."""

import pytest

from tests.disremembered.city import mentions, part, refusal, seen, source, walk

ROOMS = [
    ("threshold", "The Threshold", "east fogbank north lantern-row", None),
    ("fogbank", "The Fogbank", "west threshold north shallows south midden", ("wisp", 2, 60)),
    (
        "shallows",
        "The Shallows",
        "south fogbank east ossuary north orchard dive undertow",
        ("hollow", 2, 120),
    ),
    ("ossuary", "The Ossuary", "west shallows east gallery", ("revenant", 1, 300)),
    ("lantern-row", "Lantern Row", "south threshold north archive down stairwell", None),
    ("archive", "The Unfiled Archive", "south lantern-row", ("inkling", 3, 45)),
    ("stairwell", "The Downward Stair", "up lantern-row down cistern", None),
    ("cistern", "The Cistern", "up stairwell east undertow", ("drowned", 2, 150)),
    ("undertow", "The Undertow", "west cistern surface shallows", ("hollow", 1, 180)),
    ("orchard", "The Orchard of Unripe Hours", "south shallows up clocktower", ("mothwing", 3, 40)),
    ("clocktower", "The Stopped Clocktower", "down orchard", ("hourhand", 1, 240)),
    ("midden", "The Midden", "north fogbank", ("ragpicker", 1, 90)),
    (
        "gallery",
        "The Gallery of Faces Turned Away",
        "west ossuary down oubliette",
        ("sitter", 1, 200),
    ),
    ("oubliette", "The Oubliette", "up gallery", ("keeper", 1, 600)),
]
CREATURES = {  # hp, attack, XP, aggressive, seconds between strikes, glyph
    "mothwing": (6, 1, 10, False, 14, "m"),
    "wisp": (8, 2, 15, False, 12, "w"),
    "inkling": (10, 2, 20, False, 10, "i"),
    "ragpicker": (16, 3, 40, False, 11, "r"),
    "hollow": (20, 4, 60, True, 10, "H"),
    "drowned": (26, 5, 80, True, 10, "D"),
    "sitter": (32, 5, 120, True, 9, "S"),
    "hourhand": (38, 6, 150, True, 8, "T"),
    "revenant": (45, 7, 200, True, 8, "R"),
    "keeper": (70, 9, 400, True, 7, "K"),
}


def test_the_fourteen_rooms_have_their_ids_names_exits_and_spawns(city, ada):
    ids = {key: number for number, (key, *_) in enumerate(ROOMS, 1)}
    for key, name, exits, spawn in ROOMS:
        room, words = ada.observe({"root": {"room": key}}), exits.split()
        assert (room["id"], room["owner"], room["parent"]) == (ids[key], None, None)
        assert part(room, "room").keys() == {"key", "name", "description"}
        assert part(room, "room")["name"] == name
        assert part(room, "exits")["exits"] == {
            way: ids[to] for way, to in zip(words[::2], words[1::2], strict=True)
        }
        assert (part(room, "sprite")["glyph"], part(room, "sprite")["frame"]) == ("#", key)
        kinds = [it["name"] for it in city.creatures(key)]
        assert kinds == ([spawn[0]] * spawn[1] if spawn else [])
        if spawn:
            assert tuple(part(room, "spawn").values()) == spawn


def test_each_creature_has_its_numbers_and_its_sprite(city, wren):
    found = {it["name"]: it for key, *_ in ROOMS for it in city.creatures(key)}
    assert found.keys() == CREATURES.keys()
    for kind, it in found.items():
        plan, sprite = source().data["creatures"][kind], seen(wren, it["id"], "sprite")
        numbers = (it["max_hp"], it["attack"], it["xp"], plan["aggressive"], plan["strike_seconds"])
        assert (*numbers, sprite["glyph"]) == CREATURES[kind]
        assert (sprite["frame"], sprite["atlas"]) == (kind, "disremembered-pixel-1")


def test_spawns_are_for_admins_only(wren):
    assert "disremembered.spawn" not in wren.observe({"root": {"room": "fogbank"}})["components"]


def test_a_newcomer_stands_whole_at_the_threshold_with_a_window_and_a_palace(wren):
    me = wren.observe({"root": "self", "relations": {"contents": {}}})
    assert (me["parent"], me["owner"]) == (1, "wren")
    assert [it["kind"] for it in me["relations"]["contents"]] == ["window", "palace"]
    assert part(me, "citizen") == {"name": "wren", "origin": "terminal"}
    assert part(me, "body") == {"hp": 30, "max_hp": 30, "engaged": None}
    assert part(me, "sprite")["glyph"] == "@"
    assert "disremembered.presence" not in me["components"]


def test_travel_answers_as_look_does(wren, tom):
    tom.do("travel east")
    arrived, looked = wren.do("travel EAST"), wren.do("look")
    assert arrived.pop("observation")["root"] == looked.pop("observation")["root"]
    assert arrived == looked
    assert looked.pop("description").startswith("The fog here")
    assert looked == {
        "room": "The Fogbank",
        "memory": None,
        "dug_by": None,
        "exits": ["north", "south", "west"],
        "creatures": [{"id": it, "name": "wisp", "hp": 8, "max_hp": 8} for it in (15, 16)],
        "citizens": ["tom"],
        "remembered": [],
    }


def test_a_wrong_exit_is_answered_with_the_right_ones(wren):
    assert refusal(wren, "travel up") == "There is no exit called up here. Exits: east, north."


def test_those_in_both_rooms_hear_of_a_move(wren, tom):
    tom.heard()
    walk(wren, "east west")
    assert tom.heard() == ["wren leaves by the east exit.", "wren arrives from The Fogbank."]
    assert not mentions(wren.heard(), "wren")


def test_a_restart_adds_nothing_and_keeps_dug_exits_and_an_admins_words(city, ada):
    ada.do(f"dig west {city.earn(ada, 10)}")
    ada.do("describe A step.")
    before = city.log.head
    city.restart()
    assert not [it.kind for it in city.log.read(before) if it.kind.startswith("store.")]
    looked = ada.do("look")
    assert (looked["exits"], looked["description"]) == (["east", "north", "west"], "A step.")


@pytest.mark.parametrize("line", ["e", "E", "east", "go east", "walk e", "travel to the east"])
def test_there_are_many_ways_to_say_east(wren, line):
    assert wren.do(line)["room"] == "The Fogbank"

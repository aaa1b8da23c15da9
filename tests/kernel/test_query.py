import pytest

from everwhile.kernel.problems import Problem
from everwhile.testing import Rehearsal

XP = "disremembered.creature.xp"


@pytest.fixture(scope="module")
def world():
    world = Rehearsal("disremembered")
    ada = world.join("ada", admin=True)
    for size in range(1, 251):
        ada.do(f"earn wisp {size}")
    return world


@pytest.fixture
def bo(world):
    return world.join("bo")


def contents(player, root, **branch):
    return player.observe({"root": root, "relations": {"contents": branch}})["relations"][
        "contents"
    ]


def test_every_kind_of_root(bo):
    me = bo.observe({"root": "self"})
    assert (me["kind"], me["owner"], me["parent"]) == ("citizen", "bo", 1)
    for root, kind, owner in [
        ("here", "room", None),
        ("window", "window", "bo"),
        ({"palace": "ADA"}, "palace", "ada"),
        ({"room": "fogbank"}, "room", None),
        ({"entity": me["id"]}, "citizen", "bo"),
        (2, "room", None),
    ]:
        node = bo.observe({"root": root, "something unknown": 1})
        assert (node["kind"], node["owner"]) == (kind, owner)


def test_select_gives_exactly_what_was_asked_and_exits_say_the_way(bo):
    key = {"disremembered.room": ["key", "memory"]}
    root = bo.observe(
        {"root": "here", "select": {}, "relations": {"exits": {"select": key}, "in": {}}}
    )
    assert root["components"] == {}
    assert root["relations"]["in"] is None
    assert [(it["via"], it["components"]) for it in root["relations"]["exits"]] == [
        ("east", {"disremembered.room": {"key": "fogbank"}}),
        ("north", {"disremembered.room": {"key": "lantern-row"}}),
    ]


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ({"field": XP, "op": ">=", "value": 15}, 2),
        ({"field": XP, "op": "<", "value": 15}, 0),
        ({"field": "disremembered.creature.name", "op": "==", "value": "wisp"}, 2),
        ({"field": "disremembered.mind.tier", "op": "!=", "value": 1}, 2),
        ({"field": "disremembered.mind.name", "op": "==", "value": None}, 0),
        ({"not": {"any": []}}, 2),
        ({"all": [{"field": XP, "op": "==", "value": 15.0}, {"not": {"all": []}}]}, 0),
    ],
)
def test_filters(bo, where, count):
    assert len(contents(bo, {"room": "fogbank"}, where=where)) == count


def test_pages_reach_every_entity_once(bo):
    found, page = [], {"size": 100}
    while True:
        root = bo.observe({"root": {"window": "ada"}, "relations": {"contents": {"page": page}}})
        found += [it["id"] for it in root["relations"]["contents"]]
        if "next" not in root:
            break
        page["after"] = root["next"]["contents"]
    assert found == list(range(found[0], found[0] + 250))


def nested(key, depth, innermost):
    for _ in range(depth):
        innermost = key(innermost)
    return innermost


def within(**branch):
    return {"root": {"window": "ada"}, "relations": {"contents": branch}}


@pytest.mark.parametrize(
    ("query", "detail"),
    [
        ({"root": "hear"}, {"reason": "unknown_root", "root": "hear", "nearest": "here"}),
        ({"root": {"room": "fogbnak"}}, {"root": "room:fogbnak", "nearest": "fogbank"}),
        ({"root": 10**30}, {"reason": "unknown_root"}),
        ({"root": -1}, {"reason": "unknown_root"}),
        ({"root": "hear", "select": {"disremembered.rom": "*"}}, {"nearest": "disremembered.room"}),
        ({"root": "here", "select": {"room": "*"}}, {"nearest": "disremembered.room"}),
        (
            {"root": "here", "select": {"disremembered.room": ["nam"]}},
            {"reason": "unknown_field", "nearest": "name"},
        ),
        (
            {"root": "here", "relations": {"neighbourhood": {}}},
            {"reason": "unknown_relation", "nearest": None},
        ),
        (
            {"root": "no", **nested(lambda it: {"relations": {"in": it}}, 5, {})},
            {"reason": "too_deep", "depth": 5, "max": 4},
        ),
        (within(), {"reason": "too_many", "relation": "contents", "found": 250, "limit": 100}),
        (within(limit=101), {"reason": "too_many"}),
        (within(page={}, relations={"in": {}}), {"reason": "too_many_entities", "max": 200}),
        (within(page={"after": "x"}), {"reason": "bad_query"}),
        (within(where=nested(lambda it: {"not": it}, 10_000, {})), {"reason": "bad_filter"}),
        (within(where={"all": [{"all": []}] * 100}), {"reason": "bad_filter"}),
        (within(where={"field": XP, "op": "<", "value": "x"}), {"reason": "bad_filter"}),
        (within(where={"field": XP, "op": ["<"], "value": 1}), {"reason": "bad_filter"}),
        ({"select": {}}, {"reason": "bad_query"}),
        ([], {"reason": "bad_query"}),
    ],
)
def test_a_bad_query_is_refused_whole_with_its_reason(bo, query, detail):
    with pytest.raises(Problem) as refusal:
        bo.observe(query)
    assert detail.items() <= refusal.value.detail.items()

import math

import pytest

from everwhile.kernel.problems import DefinitionError
from everwhile.sdk import Component, Module, Refused, Timed, Turn, linear
from everwhile.testing import Rehearsal, world_of
from tests.lanterns import Lantern, lanterns


def attempt(deed, **capabilities):
    """Run `deed` as a verb of another module, and return its answer and the events it left."""
    meddler = Module("meddler", **capabilities)

    @meddler.command
    def meddle(turn: Turn) -> str:
        turn.tell(turn.actor, "something that must be undone")
        return str(deed(turn))

    world = Rehearsal(world_of(lanterns, meddler))
    ada, head = world.join("ada", admin=True), world.log.head
    return ada.type("meddle"), [it.kind for it in world.log.read(head)]


def lantern(turn):
    return turn.entity(3)[Lantern]


@pytest.mark.parametrize(
    ("deed", "has", "needs", "complaint"),
    [
        (lambda t: lantern(t).maker, {}, {"reads": ["lanterns.*"]}, "lanterns.lantern under reads"),
        (
            lambda t: lantern(t).oil.set(1),
            {"reads": ["*"]},
            {"writes": ["lanterns.lantern"]},
            "under writes",
        ),
        (lambda t: t.create("rock"), {}, {"writes": ["world.entities"]}, "world.entities"),
        (
            lambda t: t.entity(3).remove(),
            {"writes": ["world.entities"]},
            {"writes": ["*"]},
            "removing",
        ),
        (lambda t: setattr(t.clock(), "rate", 2), {}, {"writes": ["world.clocks"]}, "world.clocks"),
        (lambda t: t.set_party("ada", "x"), {}, {"writes": ["world.citizens"]}, "world.citizens"),
    ],
)
def test_a_module_reaches_only_what_it_declared(deed, has, needs, complaint):
    answer, kinds = attempt(deed, **has)
    assert complaint in answer.detail["message"]
    assert kinds == ["gate.message", "gate.reply"]
    assert attempt(deed, **needs)[0].ok


@pytest.mark.parametrize(
    "deed",
    [
        lambda t: lantern(t).oil.set(math.nan),
        lambda t: setattr(lantern(t), "maker", 3),
        lambda t: setattr(lantern(t), "maker", "\ud800"),
        lambda t: setattr(lantern(t), "oil", 3),
        lambda t: setattr(lantern(t), "makr", "x"),
        lambda t: t.actor.add(Lantern(oil=Timed(1))),
        lambda t: t.emit("odd", {"set": {1}}),
        lambda t: t.emit("huge", {"number": 2**70}),
        lambda t: t.tell("nobody", "hello"),
        lambda t: t.actor.place.move_to(t.actor),
        lambda t: t.actor.remove(),
        lambda t: t.create("citizen"),
    ],
)
def test_what_the_log_could_not_keep_fails_the_command_and_leaves_nothing(deed):
    answer, kinds = attempt(deed, writes=["*"])
    assert answer.detail["reason"] == "internal"
    assert kinds == ["gate.message", "gate.reply"]


def test_a_stored_container_cannot_be_changed_behind_the_log():
    bags = Module("bags")

    @bags.component
    class Bag(Component):
        items: dict[str, list[int]]

    @bags.command
    def pack(turn: Turn) -> str:
        items = {"a": [1]}
        bag = turn.actor.add(Bag(items=items))
        items["a"].append(2)
        with pytest.raises(AttributeError):
            bag.items["a"].append(3)
        return str(bag.items["a"])

    assert Rehearsal(world_of(bags)).join("ada").type("pack").prose == "(1,)"


def test_a_listener_must_be_declared_and_can_veto():
    def guard(listens):
        module = Module("guard", reads=["lanterns.*"], listens=listens)

        @module.on("store.field_set")
        def object_(turn, change):
            raise Refused("Not tonight.")

        return module

    with pytest.raises(DefinitionError, match=r"store\.field_set under listens"):
        Rehearsal(world_of(lanterns, guard([])))
    world = Rehearsal(world_of(lanterns, guard(["store.*"])))
    assert world.join("ada").type("light lantern").prose == "Not tonight."
    assert world.world.state.jobs.pending == {}


def test_a_verb_is_allowed_by_kind_of_actor():
    world = Rehearsal(world_of())
    refused = {"reason": "not_allowed", "name": "test.freeze", "kind": "citizen"}
    assert world.join("ada").type("freeze").detail == refused
    assert world.join("ada", admin=True).do("freeze") == {"frozen": True}


def candles(version, migrate=None, **fields):
    module = Module("candles", listens=["citizen.arrived"])
    defaults = {name: it[1] for name, it in fields.items() if isinstance(it, tuple)}
    types = {name: it[0] if isinstance(it, tuple) else it for name, it in fields.items()}
    candle = module.component(version=version)(
        type("Candle", (Component,), {"__annotations__": types, **defaults})
    )
    module.on("citizen.arrived")(
        lambda turn, _: (
            turn.actor.add(candle(wax=Timed(9, linear(per_second=-1)), inches=2)) and None
        )
    )
    if migrate:
        module.migration(candle, to=version)(migrate)
    return world_of(module)


@pytest.fixture
def lit():
    world = Rehearsal(candles(1, wax=Timed, inches=int))
    ada = world.join("ada")
    world.advance(2000)
    return world, lambda: ada.observe({"root": "self"})["components"]["test.candle"]


def test_a_migration_runs_once_and_replay_needs_only_its_results(lit):
    world, candle = lit
    world.restart(
        candles(2, lambda old: {"wax": old["wax"], "mm": old["inches"] * 25}, wax=Timed, mm=int)
    )
    world.advance(1000)
    world.restart(candles(2, wax=Timed, mm=int))
    assert candle() == {"wax": 6, "mm": 50}


def test_a_new_field_with_a_default_needs_no_migration(lit):
    world, candle = lit
    world.restart(candles(1, wax=Timed, inches=int, scent=(str, "none")))
    assert candle() == {"wax": 7, "inches": 2, "scent": "none"}


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (candles(1, wax=Timed), "no longer has the field inches"),
        (candles(2, wax=Timed, inches=str), "changes the type of inches"),
        (candles(0, wax=Timed), "older than what is stored"),
        (candles(2, lambda old: {"wax": old["wax"]}, wax=Timed, mm=int), "needs a value for mm"),
    ],
)
def test_rules_that_would_lose_stored_data_are_refused(lit, rules, complaint):
    world, _ = lit
    head = world.log.head
    with pytest.raises(DefinitionError, match=complaint):
        world.restart(rules)
    assert world.log.head == head


def test_a_listener_that_could_never_run_is_refused():
    deaf = Module("deaf", listens=["*"])
    deaf.on("citizen.arived")(lambda turn, event: None)
    with pytest.raises(DefinitionError, match=r"Did you mean citizen\.arrived"):
        Rehearsal(world_of(deaf))

"""A module whose one verb can do anything the sdk allows, and random histories made with it."""

import json

from hypothesis import strategies as st

from everwhile.sdk import (
    Component,
    Curve,
    Module,
    Refused,
    Speech,
    Timed,
    Turn,
    admin_only,
    field,
    owner_only,
    party_only,
)
from everwhile.testing import Rehearsal, world_of

NAMES = ["ada", "bo", "cy"]
CLOCKS = ["world", "account:ada", "account:bo", "tide"]
workshop = Module("workshop", writes=["world.*"])


@workshop.component
class Thing(Component):
    label: str = field(indexed=True)
    fuel: Timed
    shared: str = party_only()
    mine: str = owner_only()
    hoard: Timed = owner_only()
    sealed: str = admin_only()


@workshop.job
def later(turn: Turn, steps: str) -> None:
    work(turn, steps)


@workshop.command
def work(turn: Turn, steps: Speech) -> str:
    for op, *arguments in json.loads(steps):
        if op == "refuse":
            raise Refused("No.")
        if op == "crash":
            raise ZeroDivisionError
        OPERATIONS[op](turn, *arguments)
    return "Done."


def pick(turn, number):
    things = [it.entity for it in turn.find(Thing)] + [turn.citizen(name) for name in NAMES]
    return things[number % len(things)]


def marks(entity):
    """Values that say who may read them, so that a leak can be found in any output."""
    return {
        "shared": f"party-of-{entity.owner}",
        "mine": f"secret-of-{entity.owner}",
        "sealed": "secret-of-admin",
        "hoard": Timed(770_000 + [*NAMES, None].index(entity.owner)),
    }


def make(turn, inside, owner, scopes, hidden, curve):
    parent = None if inside is None else pick(turn, inside)
    entity = turn.create("thing", inside=parent, owner=owner, scopes=scopes, hidden=hidden)
    entity.add(
        Thing(label="new", fuel=Timed(50, Curve(*curve), floor=0, ceiling=99), **marks(entity))
    )


def on_thing(change):
    def apply(turn, number, *arguments):
        if thing := pick(turn, number).get(Thing):
            change(thing, *arguments)

    return apply


def rewrite(thing):
    for name, value in marks(thing.entity).items():
        if isinstance(value, str):
            setattr(thing, name, "")
        setattr(thing, name, value)
    thing.hoard.set(thing.hoard.now)


def set_clock(turn, name, rate, paused):
    turn.clock(name).rate, turn.clock(name).paused = rate, paused


OPERATIONS = {
    "make": make,
    "move": lambda turn, what, to: pick(turn, what).move_to(pick(turn, to)),
    "remove": lambda turn, what: pick(turn, what).remove(),
    "hide": lambda turn, what, hidden: setattr(pick(turn, what), "hidden", hidden),
    "label": on_thing(lambda thing, label: setattr(thing, "label", label)),
    "fuel": on_thing(lambda thing, value: thing.fuel.set(value)),
    "recurve": on_thing(lambda thing, curve: thing.fuel.follow(Curve(*curve))),
    "rewrite": on_thing(rewrite),
    "drop": on_thing(lambda thing: thing.entity.drop(Thing)),
    "clock": set_clock,
    "party": lambda turn, name, party: turn.set_party(name, party),
    "depart": lambda turn, name: turn.depart(name),
    "tell": lambda turn, name: turn.tell(name, f"secret-of-{name}"),
    "later": lambda turn, after, key, clock, steps: turn.schedule(
        later, after=after, key=key, clock=clock, steps=json.dumps(steps)
    ),
    "cancel": lambda turn, key: turn.cancel(later, key),
}

curves = st.sampled_from(
    [
        ("Constant", 1, 0),
        ("Linear", 1, -0.001),
        ("Exponential", 7000, 0),
        ("PowerLaw", 3000, 1.5),
        ("Step", 900, 2),
    ]
)
index, name, just = st.integers(0, 20), st.sampled_from(NAMES), st.just
making = st.tuples(
    just("make"),
    st.none() | index,
    st.none() | name,
    st.sampled_from([[], [], ["tide"]]),
    st.sampled_from([False, False, True]),
    curves,
)
step = st.one_of(
    making,
    st.tuples(just("move"), index, index),
    st.tuples(st.sampled_from(["rewrite", "remove", "drop"]), index),
    st.tuples(just("hide"), index, st.booleans()),
    st.tuples(just("label"), index, st.sampled_from(["new", "old", "é"])),
    st.tuples(just("fuel"), index, st.floats(0, 99)),
    st.tuples(just("recurve"), index, curves),
    st.tuples(just("clock"), st.sampled_from(CLOCKS), st.sampled_from([1, 0.3, 7]), st.booleans()),
    st.tuples(just("party"), st.sampled_from(NAMES[:2]), st.sampled_from([None, "crew"])),
    st.tuples(st.sampled_from(["tell", "depart"]), name),
    st.tuples(just("cancel"), st.integers(0, 2)),
    st.tuples(st.sampled_from(["refuse", "crash"])),
)
deferred = st.tuples(
    just("later"),
    st.integers(0, 9000),
    st.integers(0, 2),
    st.sampled_from(CLOCKS),
    st.lists(step, max_size=2),
)
command = st.tuples(name, st.lists(step | deferred, min_size=1, max_size=3), st.integers(0, 4000))
histories = st.builds(
    lambda made, commands: [("ada", made, 0), *commands],
    st.lists(making, min_size=3, max_size=6),
    st.lists(command, min_size=4, max_size=20),
)


def open_workshop(perception="everywhere"):
    world = Rehearsal(world_of(workshop, perception=perception))
    return world, {name: world.join(name) for name in NAMES}


def play(world, players, history):
    for who, steps, wait in history:
        players[who].type(f"work {json.dumps(steps)}")
        world.advance(wait)


def everything(state):
    """All of a state, indexes included, in a form that compares by value."""
    parts = (state.clocks, state.store, state.jobs, state.roster, state.traffic)
    found = {
        name: value
        for part in parts
        for name, value in vars(part).items()
        if isinstance(value, dict) and name != "tables"
    }
    for name, table in state.store.tables.items():
        rows = {
            entity: [getattr(row, it) for it in table.fields] for entity, row in table.rows.items()
        }
        found[name] = (table.schema, rows, table.indexes)
    return {**found, "head": (state.seq, state.at), "next job": state.jobs.earliest()}

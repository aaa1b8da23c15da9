"""A guest need not use the sdk, so its requests may hold any JSON at all."""

import inspect
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.kernel import snapshot
from everwhile.kernel.state import State
from everwhile.kernel.visibility import Viewer
from everwhile.modules.sandbox.wire import Exchange
from everwhile.sdk import HOUR, Component, Module, Refused, Timed, Turn
from everwhile.sdk.host import EFFECTS, READS, Host
from everwhile.testing import Rehearsal, world_of
from tests.workshop import everything

rogue = Module("rogue", writes=["world.*"])
planned = []
CURVE = ["Linear", 1, -0.001]
READING = [5, 0, CURVE, None, None]
SOUND = {
    **dict.fromkeys(("entity", "parent", "place", "about"), 2),
    **dict.fromkeys(("owner", "citizen", "party"), "ada"),
    **dict.fromkeys(("component", "having"), "rogue.jar"),
    **dict.fromkeys(("kind", "name", "text", "words", "key"), "word"),
    **dict.fromkeys(("hidden", "in_sight", "paused"), True),
    **dict.fromkeys(("value", "after", "rate", "weight"), 3),
    "to": ["ada"],
    "scopes": ["word"],
    "among": [1, 2],
    "payload": {},
    "curve": CURVE,
    "field": "level",
    "job": "later",
    "clock": "world",
    "fields": {"level": READING},
}
ODD = [None, True, 0, 1, 3, -1, 1.0, 2.0, 0.5, 1e300, 10**30, "", "ada", "world", "label", "\0"]
anything = st.recursive(
    st.sampled_from([*ODD, CURVE, READING, ["Exponential", 0, 0], ["Step", -1, 1e300]]),
    lambda it: st.lists(it, max_size=5) | st.dictionaries(st.sampled_from(["level", "label"]), it),
    max_leaves=5,
)


@rogue.component
class Jar(Component):
    level: Timed
    label: str = ""


@rogue.job
def later(turn: Turn) -> None:
    pass


@rogue.command
def fill(turn: Turn) -> str:
    turn.create("jar", Jar(level=Timed(5)), inside=turn.actor)
    return ""


@rogue.command
def ask(turn: Turn) -> str:
    exchange = Exchange(10**9, turn._host)
    exchange.trip(json.dumps([planned.pop()]))
    if exchange.engine_error:
        raise Refused(exchange.engine_error)
    return ""


@st.composite
def requests(draw):
    method = draw(st.sampled_from([*READS, *EFFECTS, *EFFECTS, "create"]))
    names = [*inspect.signature(getattr(Host, method)).parameters][1:]
    odd = draw(st.sets(st.sampled_from(names), max_size=2)) if names else ()
    return [method, *(draw(anything) if it in odd else SOUND[it] for it in names)]


@settings(max_examples=300)
@given(st.lists(requests(), max_size=12))
def test_no_request_leaves_a_world_that_cannot_be_shown_or_opened(asked):
    world = Rehearsal(world_of(rogue, perception="everywhere"))
    ada = world.join("ada")
    ada.do("fill"), ada.do("fill")
    for request in asked:
        planned[:] = [request]
        ada.type("ask")
    world.advance(HOUR)
    json.dumps(ada.observe({"root": "self", "relations": {"contents": {}}}), allow_nan=False)
    assert world.events(Viewer("ada"))
    replayed = State()
    replayed.replay(world.log.read())
    assert everything(replayed) == everything(world.world.state)
    assert everything(snapshot.load(snapshot.dump(replayed))) == everything(replayed)

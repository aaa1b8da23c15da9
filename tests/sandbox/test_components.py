"""Modules that are not Python: here, WebAssembly text against `rules.wit`."""

import json

import pytest
import wasmtime

from everwhile.kernel.problems import DefinitionError
from everwhile.testing import Rehearsal

MANIFEST = {
    "manifest": {
        "name": "bell",
        "components": [{"name": "bell.ringer", "version": 1, "fields": []}],
        "commands": [{"verb": "ring", "entry": "ring"}],
    }
}
COMPONENT = """
(component
  (import "trip" (func $trip (param "requests" string) (result string)))
  (core module $heap
    (memory (export "memory") 2)
    (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 8192)))
  (core instance $heap (instantiate $heap))
  (alias core export $heap "memory" (core memory $memory))
  (alias core export $heap "realloc" (core func $realloc))
  (core func $trip (canon lower (func $trip) (memory $memory) (realloc $realloc)))
  (core module $rules
    (import "host" "memory" (memory 2))
    (import "host" "trip" (func $trip (param i32 i32 i32)))
    (data (i32.const 1024) {manifest})
    (data (i32.const 2048) {requests})
    (data (i32.const 3072) {outcome})
    (func $string (param i32 i32) (result i32)
      (i32.store (i32.const 0) (local.get 0))
      (i32.store (i32.const 4) (local.get 1))
      (i32.const 0))
    (func (export "load") (param i32 i32) (result i32)
      (call $string (i32.const 1024) (i32.const {manifest_length})))
    (func (export "call") (param i32 i32) (result i32)
      (call $trip (i32.const 2048) (i32.const {requests_length}) (i32.const 16))
      {then}
      (call $string (i32.const 3072) (i32.const {outcome_length}))))
  (core instance $rules (instantiate $rules
    (with "host" (instance (export "memory" (memory $memory)) (export "trip" (func $trip))))))
  (func (export "load") (param "source" string) (result string)
    (canon lift (core func $rules "load") (memory $memory) (realloc $realloc)))
  (func (export "call") (param "request" string) (result string)
    (canon lift (core func $rules "call") (memory $memory) (realloc $realloc))))
"""


def bell(then="", outcome=None):
    strings = {
        "manifest": json.dumps(MANIFEST),
        "requests": json.dumps([["narrate", ["ada"], "A bell rings.", None]]),
        "outcome": json.dumps(outcome or {"value": ["You ring.", None, None, None]}),
    }
    blanks = {name: json.dumps(text) for name, text in strings.items()}
    blanks |= {f"{name}_length": len(text) for name, text in strings.items()}
    return wasmtime.wat2wasm(COMPONENT.format(then=then, **blanks))


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    monkeypatch.setenv("EVERWHILE_CACHE", str(tmp_path))

    def load(wasm):
        (path := tmp_path / "bell.wasm").write_bytes(wasm)
        world = Rehearsal("disremembered")
        world.swap(path)
        return world

    return load


def test_a_component_loads_acts_and_outlives_a_restart(loaded):
    world = loaded(bell())
    world.restart()
    ada = world.join("ada")
    assert ada.type("ring").prose == "You ring.\nA bell rings."


@pytest.mark.parametrize(
    ("then", "outcome", "cause"),
    [
        ("(loop (br 0))", None, "out of fuel"),
        ("", {"error": "The rope broke."}, "The rope broke"),
        (
            "(if (i32.lt_s (memory.grow (i32.const 9000)) (i32.const 0)) (then unreachable))",
            None,
            "unreachable",
        ),
        ("", {"value": 7}, "must return a string"),
        ("", {"effects": [["remove", 1]]}, "world.entities under writes"),
    ],
)
def test_a_component_is_held_to_the_same_limits(loaded, then, outcome, cause):
    world = loaded(bell(then, outcome))
    ada = world.join("ada", admin=True)
    with pytest.raises(AssertionError, match=cause):
        ada.do("ring")
    assert ada.heard() == []
    assert ada.type("look").ok


@pytest.mark.parametrize(
    ("wasm", "cause"),
    [
        (b"", "not a WebAssembly component"),
        (wasmtime.wat2wasm("(module)"), "not a WebAssembly component"),
        (wasmtime.wat2wasm("(component)"), "does not export load and call"),
    ],
    ids=["nothing", "a core module", "another interface"],
)
def test_what_is_not_such_a_component_is_refused(loaded, wasm, cause):
    with pytest.raises(DefinitionError, match=cause):
        loaded(wasm)

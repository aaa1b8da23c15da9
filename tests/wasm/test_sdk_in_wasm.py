"""Holds the sdk to a shape that a sandbox can run: standard library only, JSON across the wall."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
import wasmtime
from wasmtime import component

import everwhile
from everwhile.sdk import HOUR, Refused
from everwhile.sdk.manifest import Manifest
from everwhile.testing import Rehearsal, world_of
from tests import lanterns

HERE = Path(__file__).parent


class RulesInWasm:
    def __init__(self, guest, source):
        engine = wasmtime.Engine()
        self.store, linker = wasmtime.Store(engine), component.Linker(engine)
        self.store.set_wasi(wasmtime.WasiConfig())
        linker.add_wasip2()
        with linker.root() as root:
            root.add_func("trip", lambda _, requests: json.dumps(self.serve(json.loads(requests))))
        self.instance = linker.instantiate(
            self.store, component.Component.from_file(engine, str(guest))
        )
        self.manifest = msgspec.json.decode(self.enter("load", source), type=Manifest)

    def enter(self, name, argument):
        function = self.instance.get_func(self.store, name)
        answer = function(self.store, argument)
        function.post_return(self.store)
        return answer

    def serve(self, requests):
        answer = None
        for method, *arguments in requests:
            answer = getattr(self.host, method)(*arguments)
        return msgspec.structs.asdict(answer) if isinstance(answer, msgspec.Struct) else answer

    def call(self, entry, host, arguments):
        self.host = host
        likely = [["header", host.actor], ["label", host.actor]] if host.actor else []
        context = {
            "attributes": {"actor": host.actor, "is_admin": host.is_admin, "now": host.now},
            "known": [(read, self.serve([read])) for read in likely],
        }
        outcome = json.loads(self.enter("call", json.dumps([entry, context, arguments])))
        if "refused" in outcome:
            raise Refused(outcome["refused"])
        self.serve(outcome["effects"])
        return outcome["value"]


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    built = tmp_path_factory.mktemp("guest") / "guest.wasm"
    tool = Path(sys.executable).with_name("componentize-py")
    paths = ["-p", HERE, "-p", Path(everwhile.__file__).parent.parent]
    command = [
        tool,
        "-d",
        HERE / "guest.wit",
        "-w",
        "guest",
        "componentize",
        *paths,
        "guest",
        "-o",
        built,
    ]
    subprocess.run(command, check=True, cwd=built.parent)
    return built


def evening(rules):
    world = Rehearsal(world_of(rules, perception="place"))
    ada, bo = world.join("ada"), world.join("bo")
    said = [ada.type("light the lantern").prose, ada.type("light the moon").prose]
    world.advance(10 * HOUR)
    return [*said, ada.type("light lantern").prose], bo.heard(), list(world.log.read())


def test_a_verb_writes_the_same_events_inside_wasm_as_in_process(guest):
    said, heard, events = evening(RulesInWasm(guest, Path(lanterns.__file__).read_text()))
    assert said == ["The flame takes.", "You see no moon here.", "The wick is dry."]
    assert heard == ["ada lights a lantern.", "The lantern gutters out."]
    assert (said, heard, events) == evening(lanterns.lanterns)

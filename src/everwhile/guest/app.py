"""The guest's two exports. It is imported only while the guest is being built."""

import dataclasses
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

import wit_world  # type: ignore[import-not-found]

from everwhile.guest.confinement import Printed, confine, import_all_that_rules_may
from everwhile.guest.remote import RemoteHost, decode, encode
from everwhile.guest.sources import Sources
from everwhile.sdk import Module, Refused

import_all_that_rules_may()


class _Loaded:
    """The bindings make a new `WitWorld` for each call, so what lasts is kept here."""

    host: Any = RemoteHost(wit_world.trip)
    printed: Printed
    sources: Sources
    module: Module


def _trace() -> None:
    """A trap leaves no Python stack, so tell the host of each line when it is first reached."""
    reached: set[tuple[str, int]] = set()

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        place = (frame.f_code.co_filename, frame.f_lineno)
        if event == "line" and place not in reached:
            reached.add(place)
            stack = _Loaded.sources.stack(reversed([*traceback.walk_stack(frame)]))
            wit_world.trip(encode([["reached", stack]]))
        return on_line

    sys.settrace(
        lambda at, *_: on_line if _Loaded.sources.is_rules(at.f_code.co_filename) else None
    )


def _outcome(work: Callable[[], str], request: dict[str, Any]) -> str:
    """`work` gives the members of the answer, as JSON."""
    try:
        if request["traced"]:
            _trace()
        members = work()
    except Refused as refusal:
        members = f'"refused":{encode(str(refusal).encode(errors="replace").decode())}'
    except BaseException as error:  # noqa: BLE001 - `sys.exit` too is only a failed rule
        failure = _Loaded.sources.failure(error)
        members = encode({**failure, "spoiled": isinstance(error, MemoryError)})[1:-1]
    printed, _Loaded.printed.text = _Loaded.printed.text, ""
    return f'{{{members},"printed":{encode(printed)}}}' if printed else f"{{{members}}}"


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def load(self, source: str) -> str:
        if not source:  # the host's first call, in which the interpreter may still read a clock
            _Loaded.printed = confine()
            return ""
        request = decode(source)
        _Loaded.sources = Sources(request["files"])

        def work() -> str:
            _Loaded.module = _Loaded.sources.load(request["main"])
            return f'"manifest":{encode(dataclasses.asdict(_Loaded.module.manifest))}'

        return _outcome(work, request)

    def call(self, text: str) -> str:
        request, host = decode(text), _Loaded.host

        def work() -> str:
            host.begin(request)
            value = _Loaded.module.call(request["entry"], host, request["arguments"])
            return f'"value":{encode(value)},"effects":[{",".join(host.held)}]'

        return _outcome(work, request)

"""Runs inside WASM: the unchanged sdk, over a host that is on the other side of a JSON wall."""

import dataclasses
import json
import types

import wit_world

from everwhile import sdk
from everwhile.sdk.curves import Curve, Reading
from everwhile.sdk.host import Host

EFFECTS = {
    name
    for name, method in vars(Host).items()
    if callable(method) and getattr(method, "__annotations__", {}).get("return", ...) is None
}
loaded = {}


class RemoteHost:
    """Holds effects back until the next read, and answers reads from what came with the call."""

    def __init__(self, context):
        vars(self).update(context["attributes"])
        self.known = {json.dumps(read): answer for read, answer in context["known"]}
        self.effects = []

    def __getattr__(self, method):
        def forward(*arguments):
            request = [method, *arguments]
            if method in EFFECTS:
                self.effects.append(request)
                self.known.clear()
                return None
            if (key := json.dumps(request)) in self.known:
                return decoded(method, self.known[key])
            held, self.effects = self.effects, []
            return decoded(method, json.loads(wit_world.trip(json.dumps([*held, request]))))

        return forward


def decoded(method, answer):
    if answer is not None and method == "reading":
        return Reading(*answer[:2], Curve(*answer[2]), *answer[3:])
    if answer is not None and method == "header":
        return types.SimpleNamespace(**answer)
    return answer


class WitWorld(wit_world.WitWorld):
    def load(self, source):
        names = {"__name__": "rules"}
        exec(source, names)
        loaded["module"] = next(it for it in names.values() if isinstance(it, sdk.Module))
        return json.dumps(dataclasses.asdict(loaded["module"].manifest))

    def call(self, request):
        entry, context, arguments = json.loads(request)
        host = RemoteHost(context)
        try:
            return json.dumps(
                {"value": loaded["module"].call(entry, host, arguments), "effects": host.effects}
            )
        except sdk.Refused as refusal:
            return json.dumps({"refused": str(refusal)})

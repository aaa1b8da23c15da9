"""Every test of the game runs its rules twice, and goes on from what the sandbox did."""

from functools import cache

import msgspec

from everwhile.modules.loader import load_world
from everwhile.sdk import Refused

differences = []


@cache
def _sandboxed():
    return load_world("disremembered", trust="none").modules


def twinned(modules):
    return [Twin(*pair) for pair in zip(modules, _sandboxed(), strict=True)]


class Twin:
    def __init__(self, in_process, sandboxed):
        self._both = (in_process, sandboxed)
        self.manifest = sandboxed.manifest

    def call(self, entry, host, arguments):
        recorder, seen = host.world.recorder, []
        mark, before = recorder.mark(), len(recorder.events)
        for rules in self._both:
            recorder.undo_to(mark)
            try:
                outcome = rules.call(entry, host, arguments)
                written = (outcome, recorder.events[before:])
            except Refused as refusal:
                outcome, written = refusal, str(refusal)
            seen.append(msgspec.json.encode(written, enc_hook=dict))
        if seen[0] != seen[1]:
            differences.append((entry, *seen))
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

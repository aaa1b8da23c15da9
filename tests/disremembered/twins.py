"""With `--sandbox-all`, each rule runs twice, and the test goes on from what the sandbox did."""

from functools import cache

import msgspec

from everwhile.modules.loader import load_world
from everwhile.sdk import Refused


@cache
def _sandboxed():
    return load_world("disremembered", trust="none").modules


def twinned(modules):
    return [Twin(rules, position) for position, rules in enumerate(modules)]


class Twin:
    differences = None  # a list, while a test is comparing

    def __init__(self, in_process, position):
        self._in_process, self._position = in_process, position
        self.manifest = in_process.manifest

    def call(self, entry, host, arguments):
        if Twin.differences is None:
            return self._in_process.call(entry, host, arguments)
        recorder, seen = host.world.recorder, []
        mark, before = recorder.mark(), len(recorder.events)
        for rules in (self._in_process, _sandboxed()[self._position]):
            recorder.undo_to(mark)
            try:
                outcome = rules.call(entry, host, arguments)
                written = (outcome, recorder.events[before:])
            except Refused as refusal:
                outcome, written = refusal, str(refusal)
            seen.append(msgspec.json.encode(written, enc_hook=dict))
        if seen[0] != seen[1]:
            Twin.differences.append((entry, *seen))
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

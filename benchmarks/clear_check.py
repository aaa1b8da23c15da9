"""CPU time of the CLEAR checker: `python -m benchmarks.clear_check`.

Every ordinary message is new (its actor, REF and speech), so no cache could flatter the figures.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any

from everwhile.clear import Vocabulary, check, escape
from everwhile.modules.vocabulary_files import base_layer

ROUNDS = 7
HOSTILE_BYTES = 8000

VERBS = {
    "look rest wait leave inventory time who flee": [],
    "say shout describe note name feedback": ["text"],
    "travel take drop light attack greet examine": ["entity"],
    "tell ask": ["entity", "text"],
    "give show": ["entity", "entity"],
}
WORLD: dict[str, Any] = {
    "mode": "game",
    "limits": {"max_statements": 20, "max_message_bytes": 8192},
    "settings": {"allow_urls": False, "extended_text": True},
    "ask_patterns": [r"which (?P<kind>.+?) in (?P<place>.+?) hold (?P<thing>.+)\?$"],
    "approved_verbs": {
        verb: {"params": [{"name": kind, "type": kind, "required": True} for kind in kinds]}
        for verbs, kinds in VERBS.items()
        for verb in verbs.split()
    },
}
# A start, then something to repeat until the message is full.
HOSTILE = {
    "open quotes": ("[DO] a MUST say ", "“ "),
    "open sources": ("[FACT] ", "[src:"),
    "bare numbers": ("[FACT] ", "1 "),
    "near matches": ("[FACT] now ", "now-is "),
    "a backtracking question": ("[ASK] which", " in"),
    "unknown verbs": ("", "[DO] a MUST tale.\n"),
    "one-letter lines": ("", "a\n"),
}


def message(number: int, *lines: str) -> str:
    header = f"FROM: ada{number}\nTO: disremembered\nINTENT: REQUEST\n"
    reference = f"REF: ada{number}-2027-01-05T09:30Z\n\n"
    return header + reference + "\n".join(f"[DO] ada{number} MUST {line}." for line in lines)


def microseconds(work: Callable[[str], object], inputs: Sequence[str]) -> float:
    """The best of several rounds, each on its own share of the inputs."""
    costs = []
    for first in range(ROUNDS):
        share = inputs[first::ROUNDS]
        start = time.process_time()
        for text in share:
            work(text)
        costs.append((time.process_time() - start) / len(share))
    return min(costs) * 1e6


def show(name: str, cost: float) -> None:
    print(f"{name:<42}{cost:>10,.1f} µs")


def main() -> None:
    vocabulary = Vocabulary(base_layer(), WORLD)

    def checked(text: str) -> str:
        return check(text, vocabulary).verdict

    ordinary = {
        "one DO: say": [message(n, f'say "good morning {n}"') for n in range(14_000)],
        "one DO: look": [message(n, "look") for n in range(14_000)],
        "one DO: travel": [message(n, "travel east") for n in range(14_000)],
        "20 statements": [
            message(n, *[f'say "line {n}"', "look", "travel east", "give the pearl to wren"] * 5)
            for n in range(700)
        ],
    }
    for name, messages in ordinary.items():
        assert checked(messages[0]) == "PASS"
        show(name, microseconds(checked, messages))
    for name, (start, unit) in HOSTILE.items():
        text = message(0) + start + unit * (HOSTILE_BYTES // len(unit.encode())) + "?"
        show(f"hostile 8 KB: {name}", microseconds(checked, [text] * ROUNDS))
    room = ("Moss softens the old stair, and water gathers below. " * 10)[:499] + "."
    show("escape: a greeting", microseconds(escape, ["good morning"] * 70_000))
    show("escape: 500 characters", microseconds(escape, [room] * 14_000))
    show("build a vocabulary", microseconds(lambda _: Vocabulary(base_layer(), WORLD), [""] * 21))


if __name__ == "__main__":
    main()

"""Typed refusals: a reason for programs, a sentence for people, and the nearest valid name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

MAX_ECHO = 80  # characters of a caller's input repeated in an error
MAX_FRAMES = 12
Frame = tuple[str, int, str]  # a file, a line and a function


class Problem(Exception):
    def __init__(self, reason: str, text: str, /, **detail: Any) -> None:
        super().__init__(text)
        self.reason = reason
        self.detail = {"reason": reason, **detail}


class RuleError(Exception):
    """A rule asked for something that the engine does not allow. The fault is its author's."""


class Runaway(RuleError):
    """A rule has gone past a limit that only something multiplying without end would reach."""


class RuleFailure(RuleError):
    """A rule's failure with its traceback, cut down to the author's own files."""

    def __init__(self, error: str, stack: Sequence[Frame], files: Mapping[str, str]) -> None:
        lines = ["Traceback (most recent call last):"] if stack else []
        for path, number, function in stack[-MAX_FRAMES:]:
            lines.append(f'  File "{path}", line {number}, in {function}')
            source = files.get(path, "").split("\n")[number - 1 : number]
            lines += [f"    {it.strip()}" for it in source if it]
        lines += error.split("\n")[: 3 * MAX_FRAMES]
        # It is shown in terminals, and may hold what a player typed.
        printable = (
            "".join(it if it.isprintable() else "?" for it in line[:500]) for line in lines
        )
        super().__init__("\n".join(printable))


class DefinitionError(ValueError):
    """A world's description or modules do not fit together, or do not fit its stored history."""


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` most likely misspells."""
    if len(name) > MAX_ECHO:
        return None
    # On a tie the longer wins, because letters are more often dropped than swapped.
    ranked = ((_edit_distance(name, it), -len(it), it) for it in candidates)
    distance, _, best = min(ranked, default=(MAX_ECHO, 0, ""))
    return best if distance <= max(3, len(best) // 3) else None


def nearest_word(word: str, candidates: Iterable[str]) -> str | None:
    """`nearest` for short typed words, where three edits would make any word into any other."""
    best = nearest(word, candidates)
    if best is None or word[:1] != best[:1]:
        return None
    return best if _edit_distance(word, best) <= (1 if len(word) < 4 else 2) else None


def did_you_mean(suggestion: str | None) -> str:
    return f" Did you mean {suggestion}?" if suggestion else ""


def _edit_distance(left: str, right: str) -> int:
    row = list(range(len(right) + 1))
    for i, left_letter in enumerate(left, 1):
        diagonal, row[0] = row[0], i
        for j, right_letter in enumerate(right, 1):
            swapped = diagonal + (left_letter != right_letter)
            diagonal, row[j] = row[j], min(row[j] + 1, row[j - 1] + 1, swapped)
    return row[-1]

"""A manifest from a sandbox is untrusted input, and parts of it cost the engine's own time."""

import re
from collections.abc import Iterable
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from everwhile.kernel import values
from everwhile.kernel.problems import DefinitionError, RuleError
from everwhile.kernel.world import MAX_QUESTION_LENGTH
from everwhile.sdk.manifest import Manifest

MAX_DECLARATIONS = 256
MAX_PARTS = 64  # fields of a component, or parameters of a verb
MAX_WAYS_TO_MATCH = 10**7
MAX_WAYS_IN_ALL = 10**8  # of one module's patterns, or one file's: a question may meet each
TOO_SLOW_TOGETHER = "could take too long to match: have fewer with three repeats"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")


def vet_manifest(manifest: Manifest) -> None:
    def need(holds: object, what: str) -> None:
        if not holds:
            raise DefinitionError(f"The module {manifest.name[:64]!r} cannot load: {what}.")

    declared: list[Any] = [*manifest.components, *manifest.commands, *manifest.jobs]
    declared += [*manifest.listeners, *manifest.questions, *manifest.migrations]
    declared += [*manifest.reads, *manifest.writes, *manifest.listens]
    need(len(declared) <= MAX_DECLARATIONS, f"it declares over {MAX_DECLARATIONS} things")
    names = [manifest.name, *(job.name for job in manifest.jobs)]
    names += [part for it in manifest.components for part in it.name.split(".", 1)]
    for parts in [it.fields for it in manifest.components] + [
        it.params for it in manifest.commands
    ]:
        need(len(parts) <= MAX_PARTS, f"a component or verb has over {MAX_PARTS} parts")
        need(len({it.name for it in parts}) == len(parts), "a field or parameter is repeated")
        names += [it.name for it in parts]
    for name in names:
        need(_NAME.fullmatch(name), f"{name[:64]!r} is not a name of letters, digits and _")
    for pattern in (*manifest.reads, *manifest.writes, *manifest.listens):
        need(re.fullmatch(r"[\w.*]{1,129}", pattern, re.ASCII), f"it asks for {pattern[:64]!r}")
    for component in manifest.components:
        need("." in component.name and 0 < component.version < 10**6, f"see {component.name}")
        for field in component.fields:
            need(not field.indexed or field.type in ("string", "integer", "boolean"), "a bad index")
            try:
                if not field.required:
                    values.checked_field(field, field.default)
                need(field.type != "timed" or field.default is None, "a timed field has a default")
            except RuleError as error:
                need(False, f"in {component.name}, {error}")
    for question in manifest.questions:
        try:
            ways = _ways(_parser.parse(question.pattern[:1000]))
        except (re.error, RecursionError, OverflowError) as error:
            need(False, f"the question {question.pattern[:64]!r} is no pattern: {error}")
        slow = "could take too long to match: use at most three repeats, and none inside another"
        need(
            ways <= MAX_WAYS_TO_MATCH and len(question.pattern) < 1000,
            f"{question.pattern[:64]!r} {slow}",
        )
    patterns = [it.pattern for it in manifest.questions]
    need(are_quick_together(patterns), f"its questions {TOO_SLOW_TOGETHER}")


def is_quick(pattern: str) -> bool:
    """For a pattern that is known to compile."""
    return len(pattern) < 1000 and _ways(_parser.parse(pattern)) <= MAX_WAYS_TO_MATCH


def are_quick_together(patterns: Iterable[str]) -> bool:
    return sum(_ways(_parser.parse(it)) for it in patterns) <= MAX_WAYS_IN_ALL


def _ways(pattern: Any) -> float:
    """A bound on the paths that matching may try. Patterns run outside the sandbox, on no fuel."""
    ways = 1.0
    for operation, argument in pattern:
        match operation.name:
            case "BRANCH":
                ways *= sum(map(_ways, argument[1]))
            case "SUBPATTERN" | "ASSERT" | "ASSERT_NOT":
                ways *= _ways(argument[-1])
            case "ATOMIC_GROUP":
                ways *= _ways(argument)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, inner = argument[0], argument[1], _ways(argument[2])
                if least > MAX_QUESTION_LENGTH or (most > 1 and inner > 1):
                    return float("inf")
                # An exact count has one way, but is work, and must not nest either.
                ways *= inner + (min(most - least, MAX_QUESTION_LENGTH) or most / 100)
            case "GROUPREF_EXISTS":
                return float("inf")
    return ways

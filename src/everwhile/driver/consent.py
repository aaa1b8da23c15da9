"""What a change of rules needs its operator's consent to, in words."""

from collections.abc import Iterator
from typing import get_args

from everwhile.driver.rulebook import Rulebook
from everwhile.kernel.problems import Problem
from everwhile.kernel.state import State
from everwhile.modules.capabilities import gained
from everwhile.sdk.manifest import Manifest, Visibility

_WIDEST_FIRST = get_args(Visibility)


def asks_beyond(old: Rulebook, new: Rulebook, state: State) -> list[str]:
    asks = []
    for name, slot in new.lineup.slots.items():
        was, manifest = old.lineup.slots.get(name), slot.rules.manifest
        if slot.is_bundled or (was and was.rules is slot.rules):
            continue
        if was and was.is_bundled:  # nobody consented to its capabilities, so none is handed on
            asks.append(f"{name} replaces the bundled module of that name")
            was = None
        more = [*gained(was and was.rules.manifest, manifest), *_uncovered(manifest, old, state)]
        asks += [f"{name} {it}" for it in more]
    return [*asks, *_orphaned_jobs(old, new, state)]


def _uncovered(manifest: Manifest, old: Rulebook, state: State) -> Iterator[str]:
    """What is already stored, and would reach a module or players that it did not."""
    logged = state.versions.modules.get(manifest.name)
    is_returning = logged is not None and logged.hash is None
    for component in manifest.components:
        table = state.store.tables.get(old.registry.wire_name(component.name))
        if table is None or not table.rows:
            continue
        if table.name not in old.registry.schemas and not is_returning:
            yield f"takes over {len(table.rows):,} stored {table.name}"
        for field in component.fields:
            before, after = table.fields.get(field.name, field).visibility, field.visibility
            if _WIDEST_FIRST.index(after) < _WIDEST_FIRST.index(before):
                yield f"changes {table.name}.{field.name} from {before} to {after}"


def _orphaned_jobs(old: Rulebook, new: Rulebook, state: State) -> Iterator[str]:
    for kind, count in state.jobs.counts.items():
        job = old.registry.jobs.get(kind)
        if job and kind not in new.registry.jobs and job.grant.name in new.lineup.slots:
            yield f"{count:,} pending {kind} will fail: the job is gone"


def needs_consent(asks: list[str]) -> Problem:
    text = "\n  + ".join(["This needs your consent, and nothing has been changed:", *asks])
    return Problem("needs_consent", text, asks=asks)

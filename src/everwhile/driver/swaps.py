"""Changing a running world's rules. The slow part is done on a thread, while play goes on."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from everwhile.clear import VocabularyError
from everwhile.driver.commits import storage_problem
from everwhile.driver.lineup import Lineup, Planner
from everwhile.driver.rulebook import Rulebook
from everwhile.kernel.problems import DefinitionError, Problem
from everwhile.log.contract import LogError
from everwhile.modules.capabilities import capabilities
from everwhile.modules.trust import is_sandboxed

if TYPE_CHECKING:
    from everwhile.driver.running import RunningWorld


class Swaps:
    def __init__(self, running: "RunningWorld") -> None:
        self._running = running
        self._stage = running.stage
        self._one_at_a_time = asyncio.Lock()

    async def change(self, plan: Callable[[Planner], Lineup], *, consent: bool) -> dict[str, Any]:
        # Shielded, so that a caller who hangs up cannot let the next change in early.
        return await asyncio.shield(self._change(plan, consent))

    async def _change(self, plan: Callable[[Planner], Lineup], consent: bool) -> dict[str, Any]:
        async with self._one_at_a_time:
            stage, planner, old = self._stage, self._stage.planner(), self._stage.rulebook
            try:
                new = await asyncio.to_thread(lambda: stage.prepare(plan(planner)))
            except (DefinitionError, VocabularyError) as error:
                raise _refusal(error) from None
            except LogError as error:
                raise storage_problem(error) from error
            outcome = await self._running.run(lambda: self._adopt(new, consent))
        if outcome["changes"] or outcome["content_changed"]:
            self._running.watchers.announce_new_rules()
        if not new.shows_the_same_as(old):
            await self._running.watchers.touch_all()
        return outcome

    def _adopt(self, new: Rulebook, consent: bool) -> dict[str, Any]:
        began, old = time.perf_counter(), self._stage.rulebook.lineup.source
        try:
            granted = self._stage.adopt(new, consent=consent)
        except DefinitionError as error:
            raise _refusal(error) from None
        source, versions = new.lineup.source, self._stage.world.state.versions.modules
        return {
            "ok": True,
            "changes": [change._asdict() for change in new.lineup.changes],
            "content_changed": (source.data, source.definition) != (old.data, old.definition),
            "granted": granted,
            "apart_from_files": [
                name for name, it in versions.items() if it.filed not in (None, it.hash)
            ],
            "pause_ms": round((time.perf_counter() - began) * 1000, 2),
        }

    def listing(self) -> list[dict[str, Any]]:
        lineup, versions = self._stage.rulebook.lineup, self._stage.world.state.versions.modules
        rows = []
        for name, (rules, code, digest) in lineup.slots.items():
            bundled, failure = code is None or code.bundled, getattr(rules, "last_failure", None)
            rows.append(
                {
                    "name": name,
                    "source": code.label if code else name,
                    "hash": None if bundled else digest,
                    "previous": versions[name].previous if name in versions else None,
                    "sandboxed": code is not None and is_sandboxed(code, lineup.source.trust),
                    "verbs": [it.verb for it in rules.manifest.commands],
                    "capabilities": [" ".join(it) for it in capabilities(rules.manifest)],
                    "last_failure": failure and str(failure),
                }
            )
        return rows


def _refusal(error: Exception) -> Problem:
    return Problem("bad_module", f"{error}\nNothing was changed, and the old rules go on serving.")

"""A lineup made ready to serve, and what adopting it needs the operator's consent to."""

from dataclasses import dataclass

from everwhile import clear
from everwhile.driver.lineup import Lineup
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.schema import check_definition
from everwhile.kernel.registry import Registry
from everwhile.kernel.state import State
from everwhile.modules.capabilities import gained
from everwhile.modules.vocabulary import world_vocabulary
from everwhile.sdk.host import Rules


@dataclass(frozen=True)
class Rulebook:
    lineup: Lineup
    registry: Registry
    vocabulary: clear.Vocabulary

    @classmethod
    def of(cls, lineup: Lineup, engine: Rules) -> "Rulebook":
        source, modules = lineup.source, [it.rules for it in lineup.slots.values()]
        registry = Registry(source.definition.name, [*modules, engine])
        check_definition(source.definition, registry)
        return cls(lineup, registry, world_vocabulary(registry, source.vocabulary))

    def asks_beyond(self, old: "Rulebook", state: State) -> list[str]:
        asks = []
        for name, slot in self.lineup.slots.items():
            was = old.lineup.slots.get(name)
            if not (slot.code and slot.code.bundled):
                more = gained(was and was.rules.manifest, slot.rules.manifest)
                asks += [f"{name} {capability}" for capability in more]
        orphaned = {
            kind
            for kind, job in old.registry.jobs.items()
            if kind not in self.registry.jobs and job.grant.name in self.lineup.slots
        }
        return asks + [
            f"{count:,} pending {kind} will fail: the job is gone"
            for kind, count in state.jobs.counts.items()
            if kind in orphaned
        ]

    def shows_the_same_as(self, old: "Rulebook") -> bool:
        """Whether every query has the answer that it had."""
        return (
            self.registry.verbs == old.registry.verbs
            and self.registry.schemas == old.registry.schemas
            and self.lineup.source.definition == old.lineup.source.definition
        )


def needs_consent(asks: list[str]) -> Problem:
    text = "\n  + ".join(["This needs your consent, and nothing has been changed:", *asks])
    return Problem("needs_consent", text, asks=asks)

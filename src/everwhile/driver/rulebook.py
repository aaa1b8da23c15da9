"""A lineup made ready to serve."""

from dataclasses import dataclass

from everwhile import clear
from everwhile.driver.lineup import Lineup
from everwhile.kernel.query.schema import check_definition
from everwhile.kernel.registry import Registry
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
        registry.reword(source.definition.verb_help)
        check_definition(source.definition, registry)
        return cls(lineup, registry, world_vocabulary(registry, source.vocabulary))

    def shows_the_same_as(self, old: "Rulebook") -> bool:
        """Whether every query has the answer that it had."""
        return (
            self.registry.verbs == old.registry.verbs
            and self.registry.schemas == old.registry.schemas
            and self.lineup.source.definition == old.lineup.source.definition
        )

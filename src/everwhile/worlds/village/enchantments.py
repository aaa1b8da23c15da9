"""Spells that linger on a place or a citizen."""

from collections.abc import Mapping

from everwhile.sdk import Component, Entity, Module, Turn

enchantments = Module("enchantments")


@enchantments.component
class Enchanted(Component):
    until: Mapping[str, float]  # world time, by spell


def is_under(turn: Turn, entity: Entity, spell: str) -> bool:
    spells = entity.get(Enchanted)
    return spells is not None and spells.until.get(spell, 0) > turn.clock().time


def enchant(turn: Turn, entity: Entity, spell: str, lasts: float) -> None:
    spells = entity.get(Enchanted)
    earlier = spells.until if spells else {}
    entity.add(Enchanted(until={**earlier, spell: turn.clock().time + lasts}))

"""Fights: blows, victory, death and healing."""

from everwhile.worlds.disremembered.combat import attacks, blows, healing
from everwhile.worlds.disremembered.combat.bodies import Body, combat

__all__ = ["Body", "attacks", "blows", "combat", "healing"]

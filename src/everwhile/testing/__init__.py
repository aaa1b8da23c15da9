"""A world in memory, with a clock that moves only when told to. docs/testing.md describes it."""

from everwhile.testing.entity_view import EntityView
from everwhile.testing.player import Player
from everwhile.testing.rehearsal import EPOCH, Rehearsal, RuleFailed, world_of

__all__ = ["EPOCH", "EntityView", "Player", "Rehearsal", "RuleFailed", "world_of"]

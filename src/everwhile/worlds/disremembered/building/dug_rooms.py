"""The building module, and the fields that it adds to a room."""

from collections.abc import Mapping, Sequence
from typing import Any

from everwhile.sdk import Module, Timed, field, owner_only
from everwhile.worlds.common.rooms import Room

building = Module(
    "building",
    reads=["speech.voice"],
    writes=["rooms.*", "memory.chunk", "sprites.sprite", "world.entities"],
    listens=["store.entity_moved", "citizen.login", "citizen.arrived", "remembered"],
)


@building.component(version=2)
class DugRoom(Room):
    """`description` is what can be recalled now; `written` is what a visit brings back."""

    memory: Timed | None = field(default=None, sparse=True)
    half_life_ms: int | None = field(default=None, sparse=True)
    written: str | None = owner_only(default=None, sparse=True)
    permits: Mapping[str, int | None] | None = owner_only(default=None, sparse=True)
    origin: int | None = field(default=None, sparse=True)
    dug_with: str | None = field(default=None, sparse=True)
    kept: Sequence[Mapping[str, Any]] | None = field(default=None, sparse=True)

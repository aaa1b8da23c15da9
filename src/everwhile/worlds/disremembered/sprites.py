"""How things are drawn. A client without the frame draws the glyph."""

from collections.abc import Mapping
from typing import TypedDict

from everwhile.sdk import Component, Module, Payload, Turn
from everwhile.worlds.common.rooms import room_with_key

sprites = Module("sprites", reads=["rooms.room"], listens=["world.started", "citizen.arrived"])


@sprites.component(version=2)
class Sprite(Component):
    glyph: str
    tint: str
    atlas: str
    frame: str


class _Tinted(TypedDict, total=False):
    tint: str


class _Art(TypedDict):
    atlas: str
    tints: Mapping[str, str]


@sprites.content
class Content(TypedDict):
    rooms: Mapping[str, _Tinted]
    sprites: _Art


def sprite(turn: Turn, frame: str, glyph: str, tint: str | None = None) -> Sprite:
    art = turn.data["sprites"]
    return Sprite(glyph=glyph, tint=tint or art["tints"][frame], atlas=art["atlas"], frame=frame)


@sprites.on("world.started")
def paint_rooms(turn: Turn, _: Payload) -> None:
    plain = turn.data["sprites"]["tints"]["dug"]
    for key, plan in turn.data["rooms"].items():
        room, tint = room_with_key(turn, key), plan.get("tint") or plain
        painted = room.get(Sprite) or room.add(sprite(turn, key, "#", tint))
        painted.tint = tint


@sprites.on("citizen.arrived")
def paint_citizen(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        turn.actor.add(sprite(turn, "citizen", "@"))

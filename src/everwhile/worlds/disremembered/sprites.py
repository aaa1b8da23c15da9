"""How things are drawn. A client without the frame draws the glyph."""

from everwhile.sdk import Component, Module, Payload, Turn
from everwhile.worlds.common.rooms import room_with_key

sprites = Module("sprites", reads=["rooms.room"], listens=["world.started", "citizen.arrived"])


@sprites.component(version=2)
class Sprite(Component):
    glyph: str
    tint: str
    atlas: str
    frame: str


def sprite(turn: Turn, frame: str, glyph: str, tint: str | None = None) -> Sprite:
    art = turn.data["sprites"]
    return Sprite(glyph=glyph, tint=tint or art["tints"][frame], atlas=art["atlas"], frame=frame)


@sprites.on("world.started")
def paint_rooms(turn: Turn, _: Payload) -> None:
    for key, plan in turn.data["rooms"].items():
        if (room := room_with_key(turn, key)).get(Sprite) is None:
            room.add(sprite(turn, key, "#", plan["tint"]))


@sprites.on("citizen.arrived")
def paint_citizen(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        turn.actor.add(sprite(turn, "citizen", "@"))

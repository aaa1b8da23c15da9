"""Walking from room to room. A listener to `store.entity_moved` can refuse a move."""

from collections.abc import Mapping
from typing import TypedDict

from everwhile.sdk import Module, Reply, Turn, name_key
from everwhile.worlds.common.rooms import EXITS_SHOWN, Room, ways_out
from everwhile.worlds.common.wording import listed

travel = Module("travel", reads=["rooms.*"], writes=["world.entities"])


@travel.content
class Content(TypedDict):
    short_exits: Mapping[str, str]


@travel.command(verb="travel", public=True)
def walk(turn: Turn, exit: str) -> Reply:  # noqa: A002 - the name on the wire
    """Leave by an exit.

    exit: One of those that look lists.
    Example: travel north
    """
    me = turn.actor
    here, way = me.place, name_key(exit)
    exits = ways_out(turn, here)
    if way not in exits:
        way = turn.data["short_exits"].get(way, way)
    if way not in exits:
        raise turn.refusal("no_such_exit", exit=way, exits=listed(turn, [*exits], EXITS_SHOWN))
    if not me.hidden:
        name = me.name
        turn.tell_room(turn.prose("leaves", name=name, exit=way), here, but=name)
        turn.tell_room(turn.prose("enters", name=name, room=here[Room].name), exits[way])
    me.move_to(exits[way])
    return Reply(then="look")

"""Which events can change a query's answer. A walk notes topics; an event touches topics."""

from everwhile.kernel.events import Event
from everwhile.kernel.store import Store

Topic = tuple[str, int | str | None]
PARTIES: Topic = ("parties", None)
_STRUCTURAL = ("store.entity_moved", "store.entity_hidden", "store.entity_removed")


def fields_of(entity: int | None) -> Topic:
    return ("fields", entity)


def inside(entity: int | None) -> Topic:
    """Which entities are directly inside it, and their fields, which a filter may read."""
    return ("inside", entity)


def place_of(entity: int | None) -> Topic:
    """Where it is, whether it is hidden, and whether it exists."""
    return ("place", entity)


def clock(name: str) -> Topic:
    return ("clock", name)


def touched_by(event: Event, store: Store) -> list[Topic]:
    kind, payload = event.kind, event.payload
    if kind == "citizen.joined":
        return [PARTIES]
    if kind.startswith("store.clock_"):
        return [clock(payload["clock"])]
    if not kind.startswith("store.") or "id" not in payload:
        return []
    entity = payload["id"]
    topics = [place_of(entity) if kind in _STRUCTURAL else fields_of(entity)]
    if node := store.nodes.get(entity):
        topics.append(inside(node.parent))
    return topics + [inside(payload[end]) for end in ("parent", "from") if end in payload]

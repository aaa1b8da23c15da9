"""A typed client for a served world: observe, act and listen over one WebSocket."""

from everwhile.client.session import Session, connect
from everwhile.client.shapes import Event, Node, Observation, Outcome, WorldError

__all__ = ["Event", "Node", "Observation", "Outcome", "Session", "WorldError", "connect"]

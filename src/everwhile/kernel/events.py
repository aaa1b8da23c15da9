"""The record of one thing that happened, as the log keeps it."""

from typing import Any

from msgspec import Struct

Audience = tuple[str, ...] | None
"""The citizens who may see something, or None for everyone. Admins see everything."""

NARRATIVE = ".narrative"  # the ending of the kind of event that tells its audience something


class Actor(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: str
    id: str | None = None
    familiar: str | None = None  # which of that citizen's familiars acted


DRIVER = Actor("driver")


class Event(Struct, omit_defaults=True, gc=False):
    seq: int
    at: int  # wall time
    time: int  # world time
    kind: str
    actor: Actor
    cause: int | None
    payload: dict[str, Any]
    audience: Audience
    veiled: dict[str, tuple[str, ...]] | None = None  # parts of the payload that fewer may see

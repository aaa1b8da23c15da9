"""What a rule author imports. It needs the standard library only, so it also runs in a sandbox."""

from everwhile.sdk.content import Components, KeyOf, Within
from everwhile.sdk.curves import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Curve,
    constant,
    exponential,
    linear,
    power_law,
    step,
)
from everwhile.sdk.entities import Component, Entity
from everwhile.sdk.fields import admin_only, field, owner_only, party_only
from everwhile.sdk.host import Refused, Reply
from everwhile.sdk.module import Module, Payload
from everwhile.sdk.names import name_key, phrase_key, written_id
from everwhile.sdk.params import AnyCitizen, Find, Nearby, Reference, Speech, Text, pick
from everwhile.sdk.timed import Timed
from everwhile.sdk.turn import Clock, Turn, account_clock

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "SECOND",
    "AnyCitizen",
    "Clock",
    "Component",
    "Components",
    "Curve",
    "Entity",
    "Find",
    "KeyOf",
    "Module",
    "Nearby",
    "Payload",
    "Reference",
    "Refused",
    "Reply",
    "Speech",
    "Text",
    "Timed",
    "Turn",
    "Within",
    "account_clock",
    "admin_only",
    "constant",
    "exponential",
    "field",
    "linear",
    "name_key",
    "owner_only",
    "party_only",
    "phrase_key",
    "pick",
    "power_law",
    "step",
    "written_id",
]

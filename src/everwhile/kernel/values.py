"""Checks on what rules hand the engine: only what the log can keep exactly gets in."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from everwhile.kernel.problems import RuleError
from everwhile.sdk.curves import Curve, Reading
from everwhile.sdk.manifest import FieldSpec

MAX_NESTING = 32
MAX_MAGNITUDE = 1e18  # timed numbers stay under this, so that no curve can overflow
MIN_SPAN = 1e-3
_PYTHON_TYPES: dict[str, type] = {
    "string": str,
    "number": float,
    "integer": int,
    "boolean": bool,
    "list": list,
    "map": dict,
}


@lru_cache(maxsize=4096, typed=True)
def shared(scalar: Any) -> Any:
    """An equal object seen lately. Decoding copies each name and id, and most of them repeat."""
    return scalar


def json_copy(value: Any, depth: int = 0) -> Any:
    """A copy that shares nothing mutable with the rule that made it."""
    kind = type(value)
    if kind is str:
        return text(value)
    if value is None or kind is bool:
        return value
    if (kind is int and -(2**63) <= value < 2**63) or (kind is float and math.isfinite(value)):
        return value
    if depth >= MAX_NESTING:
        raise RuleError(f"a value is nested more than {MAX_NESTING} deep")
    if kind is list or kind is tuple:
        return [json_copy(item, depth + 1) for item in value]
    if kind is dict or isinstance(value, Mapping):
        return {text(key): json_copy(item, depth + 1) for key, item in value.items()}
    shown = value if kind is float else kind.__name__
    raise RuleError(f"{shown} cannot be stored: use JSON's types, and finite 64-bit numbers")


def text(value: Any) -> str:
    if type(value) is not str:
        raise RuleError(f"expected a string, not {type(value).__name__}")
    if not value.isascii():
        value.encode()  # raises on a lone surrogate, which would fail the whole commit later
    return value


def bounded(number: Any) -> float:
    if type(number) not in (int, float) or not -MAX_MAGNITUDE <= number <= MAX_MAGNITUDE:
        raise RuleError(f"expected a number within ±{MAX_MAGNITUDE:g}, not {number!r}")
    return float(number)


def checked_curve(value: Any) -> Curve:
    curve = msgspec.convert(list(value), Curve)
    if bounded(curve.span) < MIN_SPAN:
        raise RuleError("a half-life, scale or interval must be positive")
    if bounded(curve.amount) < 0 and curve.shape == "PowerLaw":
        raise RuleError("a power law's exponent cannot be negative")
    return curve


def checked_field(spec: FieldSpec, value: Any) -> Any:
    """The value as the field stores it: a `Reading` if timed, otherwise JSON."""
    if value is None:
        if not spec.nullable:
            raise RuleError(f"the field {spec.name} cannot be None")
        return None
    if spec.type == "timed":
        return _checked_reading(spec, value)
    value = json_copy(value)
    if spec.type == "number" and type(value) is int:
        return float(value)
    if spec.type != "any" and type(value) is not (wanted := _PYTHON_TYPES[spec.type]):
        raise RuleError(f"the field {spec.name} holds {_mismatch(wanted, value)}")
    if spec.type in ("list", "map") and (wanted_item := _PYTHON_TYPES.get(spec.items)):
        for item in value.values() if spec.type == "map" else value:
            if type(item) is not wanted_item and (wanted_item, type(item)) != (float, int):
                raise RuleError(f"each item of {spec.name} is {_mismatch(wanted_item, item)}")
    return value


def _mismatch(wanted: type, value: Any) -> str:
    return f"{wanted.__name__}, not {type(value).__name__}"


def _checked_reading(spec: FieldSpec, value: Any) -> Reading:
    if not isinstance(value, tuple | list) or len(value) != len(Reading._fields):
        raise RuleError(f"the field {spec.name} is timed: assign a Timed, or call its set()")
    waterline, age, curve, floor, ceiling = value
    floor = None if floor is None else bounded(floor)
    ceiling = None if ceiling is None else bounded(ceiling)
    if bounded(age) < 0 or (floor is not None and ceiling is not None and floor > ceiling):
        raise RuleError(f"the field {spec.name} has a negative age, or a floor above its ceiling")
    return Reading(bounded(waterline), age, checked_curve(curve), floor, ceiling)

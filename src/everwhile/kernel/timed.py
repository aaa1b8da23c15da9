"""A timed value's three forms: stored, read by a rule, and written on the wire and in the log."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from everwhile.sdk.curves import Curve, Reading, Shape

_WIRE_NAMES: dict[Shape, tuple[str | None, str | None]] = {  # of the span, and of the amount
    "Linear": (None, "rate_per_ms"),
    "Exponential": ("half_life", None),
    "PowerLaw": ("scale", "exponent"),
    "Step": ("interval", "delta"),
}
_shared_curve = lru_cache(maxsize=1024)(Curve)  # most of a world's values follow a few curves


class Waterline(Struct, frozen=True, array_like=True, gc=False):
    value: float
    at: float  # on the entity's own clock
    curve: Curve
    floor: float | None
    ceiling: float | None

    def reading(self, local_time: int) -> Reading:
        return Reading(self.value, local_time - self.at, self.curve, self.floor, self.ceiling)


def curve_to_wire(curve: Curve, speed: float = 1) -> Any:
    shape, span, amount = curve
    if shape == "Constant":
        return shape
    span_name, amount_name = _WIRE_NAMES[shape]
    numbers: dict[str, float] = {}
    if span_name:
        numbers[span_name] = _whole_if_it_is(span / speed)
    if amount_name:
        numbers[amount_name] = amount if span_name else amount * speed / span
    return {shape: numbers}


def curve_from_wire(wire: Any) -> Curve:
    if wire == "Constant":
        return _shared_curve("Constant")
    ((shape, numbers),) = wire.items()
    span_name, amount_name = _WIRE_NAMES[shape]
    return _shared_curve(shape, numbers.get(span_name, 1), numbers.get(amount_name, 0))


def reading_to_wire(reading: Reading, wall: int, speed: float = 1) -> dict[str, Any]:
    """Restate a reading in wall time, so that a client needs to know nothing of past pauses."""
    return {
        "waterline": {
            "value": reading.waterline,
            "at": _whole_if_it_is(wall - reading.age / speed),
        },
        "curve": curve_to_wire(reading.curve, speed),
        "bounds": {"floor": reading.floor, "ceiling": reading.ceiling},
    }


def waterline_from_wire(wire: dict[str, Any], wall: int, local_time: int) -> Waterline:
    waterline, bounds = wire["waterline"], wire["bounds"]
    at = local_time - (wall - waterline["at"])
    curve = curve_from_wire(wire["curve"])
    return Waterline(waterline["value"], at, curve, bounds["floor"], bounds["ceiling"])


def _whole_if_it_is(number: float) -> float:
    return int(number) if number % 1 == 0 else number

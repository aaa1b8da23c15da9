"""A timed value's three forms: stored, read by a rule, and written on the wire and in the log."""

from typing import Any

from msgspec import Struct

from everwhile.kernel.values import shared
from everwhile.sdk.curves import Curve, Reading, Shape

_WIRE_NAMES: dict[Shape, tuple[str | None, str | None]] = {  # of the span, and of the amount
    "Linear": (None, "rate_per_ms"),
    "Exponential": ("half_life", None),
    "PowerLaw": ("scale", "exponent"),
    "Step": ("interval", "delta"),
}


class Waterline(Struct, frozen=True, array_like=True, gc=False):
    """Flat, because a world may hold millions."""

    value: float
    at: float  # on the entity's own clock
    shape: Shape
    span: float
    amount: float
    floor: float | None
    ceiling: float | None

    def reading(self, local_time: int) -> Reading:
        new = tuple.__new__  # a third of the cost of calling a named tuple's class
        curve = new(Curve, (self.shape, self.span, self.amount))
        return new(Reading, (self.value, local_time - self.at, curve, self.floor, self.ceiling))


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
        return Curve("Constant")
    ((shape, numbers),) = wire.items()
    span_name, amount_name = _WIRE_NAMES[shape]
    return Curve(shared(shape), numbers.get(span_name, 1), numbers.get(amount_name, 0))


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
    return Waterline(
        waterline["value"], at, *curve, shared(bounds["floor"]), shared(bounds["ceiling"])
    )


def _whole_if_it_is(number: float) -> float:
    return int(number) if number % 1 == 0 else number

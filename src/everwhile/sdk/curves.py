"""The five curves along which a value can move away from its waterline.

All durations are milliseconds on the clock of the entity that holds the value.
"""

import math
from typing import Any, Literal, NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Shape = Literal["Constant", "Linear", "Exponential", "PowerLaw", "Step"]


class Curve(NamedTuple):
    """A shape, the `span` of time that it is measured in, and the `amount` of change in it."""

    shape: Shape
    span: float = 1
    amount: float = 0


def constant() -> Curve:
    """Stay at the waterline."""
    return Curve("Constant")


def linear(*, per_second: float = 0, per_minute: float = 0, per_hour: float = 0) -> Curve:
    """Rise or fall steadily."""
    return Curve("Linear", 1, per_second / SECOND + per_minute / MINUTE + per_hour / HOUR)


def exponential(*, half_life: float) -> Curve:
    """Lose half in each `half_life`."""
    return Curve("Exponential", half_life)


def power_law(*, scale: float, exponent: float = 1) -> Curve:
    """Fade fast, then ever more slowly: value / (1 + t / scale) ** exponent."""
    return Curve("PowerLaw", scale, exponent)


def step(*, interval: float, delta: float) -> Curve:
    """Change by `delta` at the end of each whole `interval`."""
    return Curve("Step", interval, delta)


class Reading(NamedTuple):
    """A timed value at one moment: its waterline, how old that is, its curve and its bounds."""

    waterline: float
    age: float
    curve: Curve
    floor: float | None
    ceiling: float | None

    @classmethod
    def from_json(cls, raw: Any) -> "Reading":
        waterline, age, curve, floor, ceiling = raw
        return cls(waterline, age, Curve(*curve), floor, ceiling)

    def value(self, later: float = 0) -> float:
        """The value now, or after `later` more milliseconds."""
        value, age, (shape, span, amount), floor, ceiling = self
        spans = (age + later) / span
        if shape == "Exponential":
            value *= 0.5**spans
        elif shape == "Linear":
            value += amount * spans
        elif shape == "PowerLaw":
            value *= (1 + spans) ** -amount
        elif shape == "Step":
            value += amount * math.floor(spans)
        if floor is not None and value < floor:
            return floor
        if ceiling is not None and value > ceiling:
            return ceiling
        return value

    def time_until(self, target: float) -> float | None:
        """How long until the value reaches `target`, or None if it never will."""
        if self.value() == target:
            return 0
        below_floor = self.floor is not None and target < self.floor
        above_ceiling = self.ceiling is not None and target > self.ceiling
        if below_floor or above_ceiling:
            return None
        try:
            wait = self._spans_to(target) * self.curve.span - self.age
        except (ArithmeticError, ValueError):  # a flat curve, or a target past its asymptote
            return None
        return wait if 0 <= wait < math.inf else None

    def _spans_to(self, target: float) -> float:
        shape, _, amount = self.curve
        if shape == "Exponential":
            return math.log2(self.waterline / target)
        if shape == "PowerLaw":
            return math.pow(self.waterline / target, 1 / amount) - 1
        spans = (target - self.waterline) / amount
        return math.ceil(spans) if shape == "Step" else spans

"""A field whose value moves by itself."""

from everwhile.sdk.curves import Curve, Reading, constant
from everwhile.sdk.host import Host


class Timed:
    """A value on a curve. Make one to store it; read one from a component to use or change it."""

    __slots__ = ("_reading",)

    def __init__(
        self,
        value: float,
        curve: Curve | None = None,
        *,
        floor: float | None = None,
        ceiling: float | None = None,
    ) -> None:
        self._reading = Reading(value, 0, curve or constant(), floor, ceiling)

    @classmethod
    def of(cls, reading: Reading) -> "Timed":
        timed = cls(0)
        timed._reading = reading
        return timed

    @property
    def reading(self) -> Reading:
        return self._reading

    @property
    def now(self) -> float:
        return self._reading.value()

    @property
    def curve(self) -> Curve:
        return self._reading.curve

    def time_until(self, target: float) -> float | None:
        """Milliseconds until the value reaches `target`, or None if it never will."""
        return self._reading.time_until(target)

    def set(self, value: float) -> None:
        """Start the same curve again from `value`."""
        self._reading = self._reading._replace(waterline=value, age=0)

    def follow(
        self, curve: Curve, *, floor: float | None = None, ceiling: float | None = None
    ) -> None:
        """Go on from the present value along another curve. A bound left out stays as it is."""
        old = self._reading
        floor = old.floor if floor is None else floor
        ceiling = old.ceiling if ceiling is None else ceiling
        self._reading = Reading(old.value(), 0, curve, floor, ceiling)


class StoredTimed(Timed):
    """A timed value read from an entity: changing it changes the entity."""

    __slots__ = ("_host", "_place")

    def __init__(self, reading: Reading, host: Host, place: tuple[int, str, str]) -> None:
        self._reading = reading
        self._host = host
        self._place = place

    def set(self, value: float) -> None:
        super().set(value)
        self._host.commit(*self._place, value)

    def follow(
        self, curve: Curve, *, floor: float | None = None, ceiling: float | None = None
    ) -> None:
        super().follow(curve, floor=floor, ceiling=ceiling)
        if floor is None and ceiling is None:
            self._host.recurve(*self._place, curve)
        else:
            self._host.write(*self._place, self._reading)

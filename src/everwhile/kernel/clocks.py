"""World time, and the time of each scope within it.

World time follows wall time; a scope's time follows world time. An entity under several scopes
runs at the product of their rates, on a dial of its own, so a read never looks at past pauses.
"""

from math import prod

from msgspec import Struct

from everwhile.kernel.journal import Journal

WORLD = "world"
Scopes = tuple[str, ...]  # sorted and distinct; () is the world's own dial


class Setting(Struct, frozen=True, array_like=True, gc=False):
    rate: float = 1
    paused: bool = False

    @property
    def speed(self) -> float:
        return 0 if self.paused else self.rate


class Dial(Struct, frozen=True, array_like=True, gc=False):
    """It showed `reading` when the time that it follows was `anchor`."""

    reading: int = 0
    anchor: int = 0
    speed: float = 1

    def read(self, followed: int) -> int:
        return self.reading + int((followed - self.anchor) * self.speed)


_RUNNING = Setting()
_UNTOUCHED = Dial()


class Clocks:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.settings: dict[str, Setting] = {}
        self.dials: dict[Scopes, Dial] = {}
        self._shared: dict[str, dict[Scopes, None]] = {}  # the dials of several scopes, by scope

    def setting(self, name: str) -> Setting:
        return self.settings.get(name, _RUNNING)

    def world_time(self, wall: int) -> int:
        dial = self.dials.get(())
        return wall if dial is None else dial.read(wall)

    def local_time(self, scopes: Scopes, world_time: int) -> int:
        dial = self.dials.get(scopes) if scopes else None
        return world_time if dial is None else dial.read(world_time)

    def speed(self, scopes: Scopes) -> float:
        """Local milliseconds to one of wall time."""
        return prod(self.setting(name).speed for name in (WORLD, *scopes))

    def world_time_when(self, name: str, reading: int) -> float | None:
        """The world time at which a clock will show `reading`; None while it is paused."""
        if name == WORLD:
            return reading
        dial = self.dials.get((name,), _UNTOUCHED)
        return dial.anchor + (reading - dial.reading) / dial.speed if dial.speed else None

    def wall_time_when(self, world_time: float) -> float | None:
        dial = self.dials.get((), _UNTOUCHED)
        return dial.anchor + (world_time - dial.reading) / dial.speed if dial.speed else None

    def use(self, scopes: Scopes, world_time: int) -> None:
        """Start a dial for a combination of scopes that nothing has run on before."""
        if len(scopes) > 1 and scopes not in self.dials:
            self.place_dial(scopes, Dial(world_time, world_time, self._joint_speed(scopes)))

    def place_dial(self, scopes: Scopes, dial: Dial) -> None:
        self._journal.put(self.dials, scopes, dial)
        if len(scopes) > 1:
            for name in scopes:
                self._journal.put_in(self._shared, name, scopes, None)

    def set(self, name: str, setting: Setting, wall: int) -> None:
        time = self.world_time(wall)
        self._journal.put(self.settings, name, setting)
        if name == WORLD:
            self.place_dial((), Dial(time, wall, setting.speed))
            return
        for scopes in ((name,), *self._shared.get(name, ())):
            reading = self.local_time(scopes, time)
            self.place_dial(scopes, Dial(reading, time, self._joint_speed(scopes)))

    def _joint_speed(self, scopes: Scopes) -> float:
        return prod(self.setting(name).speed for name in scopes)


def scopes_of(clock: str) -> Scopes:
    return () if clock == WORLD else (clock,)

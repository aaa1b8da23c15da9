"""Wall time that never goes back and never stalls."""

import time


class WallClock:
    """Follows the system clock forwards. If that steps back, time runs on from where it was."""

    def __init__(self, not_before: int = 0) -> None:
        self._offset = not_before * 1_000_000 - time.monotonic_ns()

    def __call__(self) -> int:
        system, steady = time.time_ns(), time.monotonic_ns()
        self._offset = max(self._offset, system - steady)
        return (steady + self._offset) // 1_000_000


class HeldClock:
    """For a simulation: it goes on from a world's last event, and only when it is told to."""

    def __init__(self, last_event_at: int = 0) -> None:
        self.reading = last_event_at or time.time_ns() // 1_000_000

    def __call__(self) -> int:
        return self.reading

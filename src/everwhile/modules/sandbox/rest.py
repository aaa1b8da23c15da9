"""Resting the entries that burn fuel or keep failing, so that the world goes on without them."""

from collections import Counter

from everwhile.sdk.curves import MINUTE, SECOND

LIGHT = 0.05  # of a full tank: a call that burns less is not counted
SUCCESS_WEIGHT = 0.1
# How many full tanks may be owed, and how many are forgiven in ten seconds: by one actor of one
# entry, by the entry, and by the module. So one player alone never rests a verb for the others.
_OWED_AND_FORGIVEN = ((4, 3), (8, 9), (16, 18))
FAILURES_IN_A_ROW = 3
LISTENER_RESTS = MINUTE
Key = tuple[object, ...]


class Rest:
    def __init__(self) -> None:
        self._clear_at: dict[Key, float] = {}  # when each debt will have been forgiven
        self._failures: Counter[str] = Counter()
        self._skipped_until: dict[str, float] = {}

    def charge(self, entry: str, actor: int | None, tanks: float, now: int, *, ok: bool) -> None:
        if ok:
            self._failures.pop(entry, None)
        if tanks < LIGHT:
            return
        debts = self._clear_at = {key: at for key, at in self._clear_at.items() if at > now}
        for key, (_, forgiven) in zip(_keys(entry, actor), _OWED_AND_FORGIVEN, strict=True):
            owed = tanks * (SUCCESS_WEIGHT if ok else 1)
            debts[key] = debts.get(key, now) + owed / forgiven * 10 * SECOND

    def wait(self, entry: str, actor: int | None, now: int) -> float:
        """Milliseconds until this entry may run again."""
        if self._clear_at.get((entry,), 0) <= now:
            return 0
        return max(
            0,
            *(
                self._clear_at.get(key, 0) - now - most / forgiven * 10 * SECOND
                for key, (most, forgiven) in zip(
                    _keys(entry, actor), _OWED_AND_FORGIVEN, strict=True
                )
            ),
        )

    def listener_failed(self, entry: str, now: int) -> bool:
        """A listener fails other modules' commands. True if it is now to be skipped."""
        self._failures[entry] += 1
        if self._failures[entry] >= FAILURES_IN_A_ROW:
            self._skipped_until[entry] = now + LISTENER_RESTS
        return self.skips(entry, now)

    def skips(self, entry: str, now: int) -> bool:
        return self._skipped_until.get(entry, 0) > now


def _keys(entry: str, actor: int | None) -> tuple[Key, ...]:
    return (entry, actor), (entry,), ()

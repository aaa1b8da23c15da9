"""How the models are doing, for whoever shows it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

State = Literal["ok", "retrying", "capped", "failing"]
_GRAVITY = {"ok": 0, "retrying": 1, "capped": 2, "failing": 3}


class Status(NamedTuple):
    state: State = "ok"
    model: str = ""
    error: str = ""  # for the operator; it has no key
    until: int | None = None  # real time, in milliseconds since 1970


OK = Status()


class StatusBoard:
    """Each model's status. The gravest stands for all."""

    def __init__(self) -> None:
        self.status = OK
        self._troubled: dict[object, Status] = {}
        self._listeners: list[Callable[[Status], None]] = []

    def listen(self, listener: Callable[[Status], None]) -> None:
        self._listeners.append(listener)

    def post(self, source: object, status: Status) -> None:
        if status.state != "ok":
            self._troubled[source] = status
        elif not self._troubled.pop(source, None):
            return
        gravest = max(self._troubled.values(), key=lambda it: _GRAVITY[it.state], default=OK)
        if gravest != self.status:
            self.status = gravest
            for listener in self._listeners:
                listener(gravest)

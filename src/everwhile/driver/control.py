"""The control stream: what a world must keep and must never show, rewind, fork or export."""

import secrets
import threading
from typing import Any, NamedTuple

from everwhile.driver.limits import Now
from everwhile.kernel.events import DRIVER, Event
from everwhile.log.contract import EventLog
from everwhile.sdk.names import name_key


class Credential(NamedTuple):
    name: str
    passphrase_hash: str | None = None
    code_hash: str | None = None  # set by `forget`, in place of a passphrase
    code_expires: int = 0


class Control:
    def __init__(self, log: EventLog, now: Now, seed: str | None = None) -> None:
        self._log = log
        self._now = now
        self._epoch = log.claim()
        self._lock = threading.Lock()  # passphrases are stored from the threads that hash them
        self.seed = ""
        self.credentials: dict[str, Credential] = {}  # by `name_key`
        for event in log.read():
            self._apply(event)
        if not self.seed:
            self._append("seed", {"seed": seed or secrets.token_hex(16)})

    def store(self, credential: Credential) -> None:
        self._append("credential", credential._asdict())

    def _append(self, kind: str, payload: dict[str, Any]) -> None:
        with self._lock:
            now = self._now()
            event = Event(self._log.head + 1, now, now, kind, DRIVER, None, payload, ())
            self._log.append([event], self._epoch)
            self._apply(event)

    def _apply(self, event: Event) -> None:
        if event.kind == "seed":
            self.seed = event.payload["seed"]
        elif event.kind == "credential":
            self.credentials[name_key(event.payload["name"])] = Credential(**event.payload)

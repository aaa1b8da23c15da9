"""One client's GMCP: the packages that it asked for, each sent when its body has changed."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from everwhile.doors.gmcp_packages import Package
from everwhile.doors.subscriptions import Observed, Subscriptions
from everwhile.driver.running import RunningWorld
from everwhile.driver.watchers import Watch
from everwhile.kernel.problems import Problem
from everwhile.kernel.visibility import Viewer


def message(name: str, body: Any) -> bytes:
    """In ASCII, so that it is the same in every charset and holds nothing a terminal obeys."""
    return f"{name} {json.dumps(body)}".encode()


class Gmcp:
    """It calls `wake` when it has work, and does that work in `refresh`."""

    def __init__(
        self,
        running: RunningWorld,
        packages: Sequence[Package],
        send: Callable[[bytes], None],
        wake: Callable[[], None],
    ) -> None:
        self._running = running
        self._packages = packages
        self._send = send
        self._wake = wake
        self._wanted = set(packages)  # all of them, until the client lists what it supports
        self._has_listed = False
        self._viewer: Viewer | None = None
        self._subscriptions: Subscriptions | None = None
        self._watches: dict[Package, Watch] = {}
        self._sent: dict[Package, bytes] = {}

    def show_to(self, viewer: Viewer | None) -> None:
        if self._subscriptions is not None:
            self._subscriptions.close()
        self._viewer, self._watches, self._sent = viewer, {}, {}
        self._subscriptions = Subscriptions(self._running, viewer, self._wake) if viewer else None
        self._wake()

    def receive(self, received: bytes) -> None:
        name, _, body = received.lower().partition(b" ")
        if name == b"core.ping":
            self._send(b"Core.Ping")
        elif name in (b"core.supports.set", b"core.supports.add", b"core.supports.remove"):
            try:
                listed = msgspec.json.decode(body, type=list[str])
            except (msgspec.DecodeError, UnicodeDecodeError):
                return
            modules = tuple(f"{it.partition(' ')[0]}." for it in listed)
            named = {it for it in self._packages if f"{it.name.lower()}.".startswith(modules)}
            if name.endswith(b"remove"):
                self._wanted -= named
            elif name.endswith(b"add") and self._has_listed:
                self._wanted |= named
            else:
                self._wanted, self._has_listed = named, True
            self._wake()

    def refresh(self, *, prompting: bool) -> None:
        if (subscriptions := self._subscriptions) is None:
            return
        if self._wanted != self._watches.keys():
            self._resubscribe(subscriptions)
        for package, watch in self._watches.items() if prompting else ():
            if package.with_prompt:  # a curve moves with no event to say so
                subscriptions.touch(watch)

        def deliver(observed: dict[Watch, Observed] | Problem) -> None:
            if isinstance(observed, Problem):
                if self._running.failing:  # what they saw was undone by a failed write
                    for watch in stale:
                        subscriptions.touch(watch)
                return
            for package, watch in self._watches.items():
                if isinstance(answer := observed.get(watch), dict):
                    self._send_if_changed(package, answer["root"])

        if stale := subscriptions.take_stale():
            self._running.submit(lambda: subscriptions.answers(stale), deliver)

    def _resubscribe(self, subscriptions: Subscriptions) -> None:
        for package in self._watches.keys() - self._wanted:
            subscriptions.drop(self._watches.pop(package))
            self._sent.pop(package, None)
        added = [it for it in self._packages if it in self._wanted and it not in self._watches]
        try:
            if added and self._viewer is not None:
                self._running.stage.limits.queries.take(self._viewer.name)
        except Problem:
            return  # the next refresh tries again
        for package in added:
            self._watches[package] = subscriptions.add(package.query)
            subscriptions.touch(self._watches[package])

    def _send_if_changed(self, package: Package, node: dict[str, Any]) -> None:
        if (new := message(package.name, package.body(node))) != self._sent.get(package):
            self._sent[package] = new
            self._send(new)

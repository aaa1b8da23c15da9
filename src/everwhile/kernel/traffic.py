"""Each citizen's dealings with the gate: the fold of `gate.*` and narrative events."""

from typing import Any

from msgspec import Struct

from everwhile.kernel.events import Event
from everwhile.kernel.journal import Journal
from everwhile.sdk.curves import HOUR

MESSAGES_PER_HOUR = 60
FAILED_MESSAGE_COST = 0.25
MISSED_KEPT = 40  # more than fit in a REPORT; older ones are still in the log
ANSWERS_KEPT = 32  # for each citizen, by idempotency key


class Tally(Struct, frozen=True, array_like=True, gc=False):
    passed: int = 0
    written: int = 0
    via: dict[str, int] = {}
    last_at: int | None = None
    hour_began: int = 0
    spent: float = 0

    def spent_by(self, now: int) -> float:
        return self.spent if now < self.hour_began + HOUR else 0


class Heard(Struct, frozen=True, array_like=True, gc=False):
    seq: int
    text: str
    speaker: str | None
    words: str | None


class Inbox(Struct, frozen=True, gc=False):
    """What a citizen was told since the gate last replied to them."""

    first_seq: int
    count: int
    latest: list[Heard]


NO_TALLY = Tally()


class Traffic:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.tallies: dict[str, Tally] = {}
        self.unread: dict[str, dict[int, Heard]] = {}  # by citizen, then by seq
        self.overflow: dict[str, tuple[int, int]] = {}  # the first seq and the count of older ones
        self.answers: dict[str, dict[str, dict[str, Any]]] = {}

    def message(self, event: Event) -> None:
        sent = event.payload
        old = self.tallies.get(sent["from"], NO_TALLY)
        passed, written = sent["verdict"] == "PASS", not sent["compiled"]
        hour_began, spent = old.hour_began, old.spent
        if written:
            spent = old.spent_by(event.at)
            hour_began = hour_began if spent else event.at
            spent += 1 if passed else FAILED_MESSAGE_COST
        via = {**old.via, sent["via"]: old.via.get(sent["via"], 0) + 1}
        new = Tally(old.passed + passed, old.written + written, via, event.at, hour_began, spent)
        self._journal.put(self.tallies, sent["from"], new)

    def delivered(self, event: Event) -> None:
        self._journal.drop(self.unread, event.payload["to"])
        self._journal.drop(self.overflow, event.payload["to"])

    def reply(self, event: Event) -> None:
        name = event.payload["to"]
        if event.actor.familiar is None:  # what a familiar is told, its citizen has still missed
            self.delivered(event)
        if "key" in event.payload:
            kept = list(self.answers.get(name, {}).items())[1 - ANSWERS_KEPT :]
            answers = dict([*kept, (event.payload["key"], event.payload)])
            self._journal.put(self.answers, name, answers)

    def narrative(self, event: Event) -> None:
        told, seq, put = event.payload, event.seq, self._journal.put
        heard = Heard(seq, told["text"], told.get("speaker"), told.get("words"))
        for name in event.audience or ():
            unread = self.unread.get(name)
            if unread is None:
                put(self.unread, name, {seq: heard})
            elif len(unread) < 2 * MISSED_KEPT:
                put(unread, seq, heard)
            else:
                first, older = self.overflow.get(name, (next(iter(unread)), 0))
                put(self.overflow, name, (first, older + MISSED_KEPT))
                put(self.unread, name, dict([*unread.items(), (seq, heard)][MISSED_KEPT:]))

    def inbox(self, name: str) -> Inbox | None:
        if name not in self.unread:
            return None
        unread = list(self.unread[name].values())
        first, older = self.overflow.get(name, (unread[0].seq, 0))
        return Inbox(first, older + len(unread), unread[-MISSED_KEPT:])

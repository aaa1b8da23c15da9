"""A world's state, and the one function that changes it: applying an event."""

from collections.abc import Callable, Iterable

from everwhile.kernel.clocks import Clocks, Setting
from everwhile.kernel.events import NARRATIVE, Event
from everwhile.kernel.jobs import Jobs
from everwhile.kernel.journal import Journal
from everwhile.kernel.roster import Roster
from everwhile.kernel.store import Store
from everwhile.kernel.traffic import Traffic
from everwhile.kernel.versions import Versions


class State:
    def __init__(self) -> None:
        self.seq = 0
        self.at = 0
        self.journal = Journal()
        self.clocks = Clocks(self.journal)
        self.store = store = Store(self.journal, self.clocks)
        self.jobs = jobs = Jobs(self.journal, self.clocks)
        self.roster = roster = Roster(self.journal, store)
        self.traffic = traffic = Traffic(self.journal)
        self.versions = versions = Versions(self.journal)
        self._folds: dict[str, tuple[Callable[[Event], None], ...]] = {
            "store.schema_declared": (store.schema_declared, versions.schema_declared),
            "store.entity_created": (store.entity_created,),
            "store.entity_removed": (store.entity_removed,),
            "store.entity_moved": (roster.entity_moving, store.entity_moved),
            "store.entity_hidden": (store.entity_hidden,),
            "store.component_set": (store.component_set,),
            "store.component_removed": (store.component_removed,),
            "store.field_set": (store.field_set,),
            "store.field_committed": (store.field_reanchored,),
            "store.field_recurved": (store.field_reanchored,),
            "store.clock_paused": (self._clock_changed,),
            "store.clock_resumed": (self._clock_changed,),
            "store.clock_rated": (self._clock_changed,),
            "job.scheduled": (jobs.scheduled,),
            "job.done": (jobs.ended,),
            "job.failed": (jobs.ended,),
            "job.cancelled": (jobs.ended,),
            "citizen.arrived": (roster.arrived,),
            "citizen.active": (roster.active,),
            "citizen.departed": (roster.departed,),
            "citizen.joined": (roster.joined,),
            "module.loaded": (versions.changed,),
            "module.swapped": (versions.changed,),
            "module.unloaded": (versions.changed,),
            "module.migrated": (versions.rows_saved,),
            "gate.message": (traffic.message, roster.active),
            "gate.delivered": (traffic.delivered,),
            "gate.reply": (traffic.reply,),
        }

    def apply(self, event: Event) -> None:
        folds = self._folds.get(event.kind)
        if folds is not None:
            for fold in folds:
                fold(event)
        elif event.kind.endswith(NARRATIVE):
            self.traffic.narrative(event)
        self.seq = event.seq
        self.at = event.at

    def replay(self, events: Iterable[Event]) -> None:
        journal = self.journal
        for event in events:
            self.apply(event)
            if not event.seq % 1024:
                journal.forget_before(journal.mark())
        journal.forget_before(journal.mark())

    def _clock_changed(self, event: Event) -> None:
        name = event.payload["clock"]
        old = self.clocks.setting(name)
        if event.kind == "store.clock_rated":
            new = Setting(event.payload["rate"], old.paused)
        else:
            new = Setting(old.rate, event.kind == "store.clock_paused")
        self.clocks.set(name, new, event.at)
        self.jobs.clock_changed(name)

"""Citizens: who they are, who is present and where. The fold of the `citizen.*` events."""

from msgspec import Struct
from msgspec.structs import replace

from everwhile.kernel.events import Event
from everwhile.kernel.journal import Journal
from everwhile.kernel.store import Store
from everwhile.sdk.names import name_key

CITIZEN = "citizen"  # the kind of entity that is its owner's body


class Citizen(Struct, frozen=True, array_like=True, gc=False):
    name: str
    body: int
    first_seen: int
    origin: str
    origins: dict[str, int]
    present: bool = False
    party: str | None = None


class Roster:
    def __init__(self, journal: Journal, store: Store) -> None:
        self._journal = journal
        self._store = store
        self.citizens: dict[str, Citizen] = {}
        self.last_seen: dict[str, int] = {}
        self.present: dict[int | None, dict[str, None]] = {}  # by the place that holds their body
        self.parties: dict[str, dict[str, None]] = {}
        self._names: dict[str, str] = {}

    def named(self, name: str) -> Citizen | None:
        """The citizen with this name, however it is cased or composed."""
        return self.citizens.get(name) or self.citizens.get(self._names.get(name_key(name), ""))

    def put(self, citizen: Citizen) -> None:
        journal, name = self._journal, citizen.name
        place = self._store.nodes[citizen.body].parent
        if old := self.citizens.get(name):
            journal.drop_from(self.present, place, name)
            journal.drop_from(self.parties, old.party, name)
        else:
            journal.put(self._names, name_key(name), name)
        journal.put(self.citizens, name, citizen)
        if citizen.present:
            journal.put_in(self.present, place, name, None)
        if citizen.party is not None:
            journal.put_in(self.parties, citizen.party, name, None)

    def arrived(self, event: Event) -> None:
        name, origin = event.payload["actor"], event.payload["origin"]
        citizen = self.citizens.get(name) or Citizen(
            name, event.payload["id"], event.at, origin, {}
        )
        origins = {**citizen.origins, origin: citizen.origins.get(origin, 0) + 1}
        self.put(replace(citizen, origins=origins, present=True))
        self.active(event)

    def active(self, event: Event) -> None:
        assert event.actor.id is not None
        self._journal.put(self.last_seen, event.actor.id, event.at)

    def departed(self, event: Event) -> None:
        self.put(replace(self.citizens[event.payload["actor"]], present=False))

    def joined(self, event: Event) -> None:
        self.put(replace(self.citizens[event.payload["actor"]], party=event.payload["party"]))

    def entity_moving(self, event: Event) -> None:
        node = self._store.nodes[event.payload["id"]]
        if node.kind == CITIZEN and node.owner and self.citizens[node.owner].present:
            self._journal.drop_from(self.present, node.parent, node.owner)
            self._journal.put_in(self.present, event.payload["parent"], node.owner, None)

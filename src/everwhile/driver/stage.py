"""A world put together from its source and its logs. It needs no event loop."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from everwhile import clear
from everwhile.driver.access import Doorkeeper
from everwhile.driver.accounts import Accounts
from everwhile.driver.citizen_names import vet_name
from everwhile.driver.control import Control
from everwhile.driver.engine_verbs import engine_verbs
from everwhile.driver.feed import Feed
from everwhile.driver.gate import Gate
from everwhile.driver.limits import Limits, Now
from everwhile.driver.report import harmless
from everwhile.kernel.events import Event
from everwhile.kernel.query.observe import observe
from everwhile.kernel.query.plan import Query, parse
from everwhile.kernel.query.schema import check_definition
from everwhile.kernel.registry import Registry
from everwhile.kernel.state import State
from everwhile.kernel.visibility import Viewer
from everwhile.kernel.world import World
from everwhile.log.contract import EventLog
from everwhile.modules.loader import WorldSource
from everwhile.modules.vocabulary import world_vocabulary

EVENTS_PER_OBSERVATION = 200
VISITOR = "a stranger"  # two words, so that no citizen has it


class Stage:
    def __init__(
        self,
        source: WorldSource,
        state: State,
        log: EventLog,
        control: Control,
        now: Now,
        limits: Limits,
        admin_token: str | None = None,
    ) -> None:
        definition = source.definition
        registry = Registry(definition.name, [*source.modules, engine_verbs(self)])
        check_definition(definition, registry)
        self.log = log
        self.epoch = log.claim()
        self.limits = limits
        self.started = now()
        self.vocabulary = vocabulary = world_vocabulary(registry, source.vocabulary)
        reserved = partial(clear.reserved_word, vocabulary=vocabulary)
        self.world = world = World(
            definition, registry, state, data=source.data, seed=control.seed, reserved_word=reserved
        )
        self.gate = Gate(world, vocabulary, limits)
        self.feed = Feed(definition.name, log)
        self.vet_name = partial(vet_name, world, vocabulary)
        self.keeper = Doorkeeper(control, limits, now)
        self.accounts = Accounts(control, self.keeper, limits, now, self.vet_name, admin_token)
        world.recorder.advance(self.started)
        world.start()
        self.commit()

    def commit(self) -> None:
        """Make what has been applied durable, and wait for it. A served world groups these."""
        recorder = self.world.recorder
        if events := recorder.events[:]:
            self.log.append(events, self.epoch)
            recorder.settle(recorder.mark())
            self.feed.publish(events)

    def observe(self, viewer: Viewer, document: Any) -> tuple[dict[str, Any], int | None]:
        """An observation, and the cursor after which it still needs its events."""
        query = self.admit_query(viewer, document)
        return observe(self.world, viewer, query), query.after

    def admit_query(self, viewer: Viewer, document: Any) -> Query:
        viewer.require_reading()
        self.limits.queries.take(viewer.name)
        return parse(document)

    def glimpse(self) -> str:
        """What a newcomer would see first, in a world that has `look`."""
        world, visitor = self.world, Viewer(VISITOR)

        def look() -> str:
            world.attend(visitor, "glimpse")
            return world.execute(visitor, "look", (), lambda reply: harmless(reply.summary))

        return world.suppose(look) if "look" in world.verbs(visitor) else ""

    def events_part(
        self, viewer: Viewer, events: Iterable[Event], observation: dict[str, Any]
    ) -> dict[str, Any]:
        page = self.feed.page(viewer, events, EVENTS_PER_OBSERVATION, observation["cursor"])
        shown = {"events": page.events} if page.events else {}
        return {**shown, "cursor": page.cursor, "more": page.more}

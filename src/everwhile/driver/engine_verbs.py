"""The verbs that every world has, because they are about the engine."""

from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import msgspec

from everwhile.driver.catalog import help_index, help_on
from everwhile.driver.documents import parse_json
from everwhile.driver.exchange import AFTERWARDS
from everwhile.driver.report import timestamp
from everwhile.kernel.visibility import Viewer, event_for
from everwhile.sdk import SECOND, Module, Refused, Reply, Turn, account_clock

if TYPE_CHECKING:
    from everwhile.driver.stage import Stage

MAX_LOG_LINES = 100


def engine_verbs(stage: "Stage") -> Module:
    engine = Module("engine", writes=["world.clocks"])

    def viewer(turn: Turn) -> Viewer:
        return Viewer(turn.actor.name, turn.is_admin)

    @engine.command(public=True)
    def help(turn: Turn, topic: str | None = None) -> Reply:  # noqa: A001
        """List the verbs, or explain one.

        topic: A verb.
        Example: help look
        """
        world = stage.world
        text = (
            help_index(world, viewer(turn))
            if topic is None
            else help_on(world, stage.gate, viewer(turn), topic)
        )
        return Reply(text, {"verbs": world.verbs(viewer(turn))})

    @engine.command(public=True)
    def time(turn: Turn) -> Reply:
        """Read the world's clock and your own.

        Example: time
        """
        frozen, paused = turn.clock().paused, turn.clock(account_clock(turn.actor.name)).paused
        lines = [f"It is {timestamp(turn.now)}."]
        lines += ["The world is frozen."] * frozen + ["Your own clock is stopped."] * paused
        uptime = (turn.now - stage.started) // SECOND
        result = {
            "now": turn.now,
            "world_frozen": frozen,
            "on_pto": paused,
            "uptime_seconds": uptime,
        }
        return Reply(" ".join(lines), result)

    @engine.command(public=True)
    def log(turn: Turn, count: int = 10) -> Reply:
        """List the latest events that you may see.

        count: How many, from 1 to 100.
        Example: log 5
        """
        world, reader = stage.world, viewer(turn)
        latest = chain(reversed(world.recorder.events), reversed(stage.feed.recent))
        seen = filter(None, (event_for(reader, event, world.name) for event in latest))
        events = list(islice(seen, min(max(count, 1), MAX_LOG_LINES)))[::-1]
        return Reply("\n".join(map(_log_line, events)), {"events": events})

    @engine.command
    def observe(turn: Turn, query: str) -> Reply:
        """Answer an observation query.

        query: The query, as JSON.
        Example: observe {"root": "here", "relations": {"contents": {}}}
        """
        observation, after = stage.observe(viewer(turn), parse_json(query))
        if after is not None:
            recent = stage.feed.recent_after(after)
            if recent is None:
                raise Refused("That cursor is too old for a message. Use /v0/observe or /v0/log.")
            unsettled = (event for event in stage.world.recorder.events if event.seq > after)
            observation |= stage.events_part(viewer(turn), chain(recent, unsettled), observation)
        return Reply(msgspec.json.encode(observation).decode(), observation)

    @engine.command(allowed=["admin"])
    def forget(turn: Turn, name: str) -> Reply:
        """Clear a citizen's passphrase, and get a single-use code with which they set a new one.

        name: The citizen.
        Example: forget ada
        """
        known = stage.accounts.credential(name) or stage.world.state.roster.named(name)
        if known is None:
            raise Refused(f"No citizen is called {name}.")

        def reset() -> tuple[str, dict[str, Any]]:
            code = stage.accounts.forget(known.name)
            stage.feed.cut_off(known.name)
            how = f"Within 7 days they can type: recover {known.name} {code} NEW-PASSPHRASE"
            return how, {"code": code}

        result = {"name": known.name, "reset": True, AFTERWARDS: reset}
        return Reply(f"You order the passphrase of {known.name} cleared.", result)

    @engine.command(allowed=["admin"], public=True)
    def freeze(turn: Turn) -> Reply:
        """Stop the world's clock: every curve and every job waits.

        Example: freeze
        """
        if turn.clock().paused:
            raise Refused("The world is already frozen.")
        turn.clock().paused = True
        return Reply("The world is frozen.", {"frozen": True})

    @engine.command(allowed=["admin"], public=True)
    def thaw(turn: Turn) -> Reply:
        """Start the world's clock again.

        Example: thaw
        """
        if not turn.clock().paused:
            raise Refused("The world is not frozen.")
        turn.clock().paused = False
        return Reply("The world moves again.", {"frozen": False})

    return engine


def _log_line(event: dict[str, Any]) -> str:
    by = event["actor"].get("id", "the world")
    return f"{event['seq']} {timestamp(event['at'])} {event['kind']} by {by}"

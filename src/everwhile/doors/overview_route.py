"""`/v0/overview`: a world's traffic and load, for its operator."""

import time
from collections import Counter
from itertools import islice

from msgspec import Struct
from starlette.requests import Request

from everwhile.doors.http_operations import ADMIN, Operation
from everwhile.doors.http_wire import address_of
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem

LATEST_MESSAGES = 30


class GateMessage(Struct):
    seq: int
    at: int
    sender: str
    via: str
    verdict: str
    written: bool


class GateTraffic(Struct):
    messages: int
    passed: int
    written: int
    via: dict[str, int]
    latest: list[GateMessage]  # without their text: a private word stays out of a dashboard


class Load(Struct):
    events: int
    entities: int
    cpu_seconds: float  # of the whole process, since it started
    reply_ms: float  # how long this answer waited for the world and its log
    uptime_seconds: int
    log: str
    failing: bool


class Overview(Struct):
    now: int
    citizens: int
    present: int
    arrivals: dict[str, int]  # by door
    gate: GateTraffic
    load: Load


def overview_route(running: RunningWorld) -> Operation:
    def require_admin(request: Request) -> None:
        token = request.headers.get("x-moondial-admin")
        if not running.stage.accounts.is_admin(token, address_of(request)):
            raise Problem("admin_only", "This needs the admin token, in X-Moondial-Admin.")

    async def overview(_: Request) -> Overview:
        """Arrivals by door, gate traffic and load."""
        summary = await running.run(lambda: _overview(running))
        summary.load.reply_ms = max(running.now() - summary.now, 0)
        return summary

    return Operation("GET", "/v0/overview", overview, Overview, security=ADMIN, guard=require_admin)


def _overview(running: RunningWorld) -> Overview:
    state, now = running.world.state, running.now()
    arrivals: Counter[str] = Counter()
    for citizen in state.roster.citizens.values():
        arrivals.update(citizen.origins)
    load = Load(
        events=running.head,
        entities=len(state.store.nodes),
        cpu_seconds=time.process_time(),
        reply_ms=0,
        uptime_seconds=(now - running.stage.started) // 1000,
        log=running.stage.log.backend,
        failing=running.failing,
    )
    present = sum(map(len, state.roster.present.values()))
    return Overview(now, len(state.roster.citizens), present, arrivals, _traffic(running), load)


def _traffic(running: RunningWorld) -> GateTraffic:
    tallies = running.world.state.traffic.tallies.values()
    via: Counter[str] = Counter()
    for tally in tallies:
        via.update(tally.via)
    messages = (it for it in reversed(running.stage.feed.recent) if it.kind == "gate.message")
    latest = []
    for event in islice(messages, LATEST_MESSAGES):
        sent = event.payload
        latest.append(
            GateMessage(
                event.seq,
                event.at,
                sent["from"],
                sent["via"],
                sent["verdict"],
                not sent["compiled"],
            )
        )
    passed, written = sum(it.passed for it in tallies), sum(it.written for it in tallies)
    return GateTraffic(via.total(), passed, written, via, latest)

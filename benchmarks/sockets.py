"""How soon pushes arrive, with 2,000 sockets of three subscriptions each at 500 commands a second.

python -m benchmarks.sockets [--sockets N] [--rate N] [--seconds S] [--events all|addressed]
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import tempfile
import time
from dataclasses import dataclass, field

import msgspec
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.commands import build_rooms
from benchmarks.mudload import MIX, percentile_ms, usage
from tests.served import PASSPHRASE, Server

TARGET_P99_MS = 100
SUBSCRIPTIONS = {
    "here": {
        "root": "here",
        "timed": "curve",
        "relations": {"contents": {}, "exits": {"select": {}}},
    },
    "self": {"root": "self", "timed": "curve"},
    "window": {"root": "window", "timed": "curve", "relations": {"contents": {}}},
}


class Stamp(msgspec.Struct):
    at: int


class Push(msgspec.Struct):
    type: str
    event: Stamp | None = None
    as_of: int = 0


@dataclass
class Tally:
    """Seconds from an event's own time to the arrival of its frame, or of the answer after it."""

    events: list[float] = field(default_factory=list)
    observations: list[float] = field(default_factory=list)


async def open_socket(url: str, name: str, events: str | None) -> ClientConnection:
    socket = await connect(url, proxy=None, ping_interval=None, max_queue=None, open_timeout=60)
    await socket.send(
        json.dumps({"type": "login", "actor": name, "passphrase": PASSPHRASE, "events": events})
    )
    for subscription, query in SUBSCRIPTIONS.items():
        await socket.send(json.dumps({"type": "subscribe", "id": subscription, "query": query}))
    while json.loads(await socket.recv()).get("id") != "window":
        pass
    return socket


async def listen(socket: ClientConnection, tally: Tally) -> None:
    decode, last_event, began = msgspec.json.Decoder(Push).decode, 0.0, time.time()
    while True:
        push = decode(await socket.recv(decode=False))
        if push.event is not None and push.event.at / 1000 >= began:  # not one left from set-up
            last_event = push.event.at / 1000
            tally.events.append(time.time() - last_event)
        elif push.type == "observation" and last_event:
            tally.observations.append(time.time() - last_event)


async def load(server: Server, args: argparse.Namespace) -> bool:
    url, tally, dice = f"{server.url.replace('http', 'ws')}/v0/session", Tally(), random.Random(1)
    sockets = [await open_socket(url, f"bot{it}", args.events) for it in range(args.sockets)]
    listeners = [asyncio.create_task(listen(socket, tally)) for socket in sockets]
    gc.disable()  # or the client's own pauses would count against the server
    sides, sent = [0] * len(sockets), 0
    began, cpu_before = time.time(), usage(server.process.pid)[0]
    while (elapsed := time.time() - began) < args.seconds:
        while sent < elapsed * args.rate:
            sent += 1
            number, (kind,) = dice.randrange(len(sockets)), dice.choices([*MIX], [*MIX.values()])
            line = {"look": "look", "say": "say hello", "move": ("east", "west")[sides[number]]}[
                kind
            ]
            sides[number] ^= kind == "move"
            await sockets[number].send(json.dumps({"type": "command", "command": line}))
        await asyncio.sleep(0.002)
    cpu = (usage(server.process.pid)[0] - cpu_before) / args.seconds
    await asyncio.sleep(1)
    for listener, socket in zip(listeners, sockets, strict=True):
        listener.cancel()
        socket.transport.abort()
    print(f"{sent / args.seconds:.0f} commands a second used {cpu:.0%} of a core")
    for kind, seconds in vars(tally).items():
        print(
            f"{len(seconds):,} {kind}: p50 {percentile_ms(seconds, 0.5)} ms, "
            f"p99 {percentile_ms(seconds, 0.99)} ms"
        )
    return percentile_ms(tally.events + tally.observations, 0.99) <= TARGET_P99_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=2000)
    parser.add_argument("--rate", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--events", choices=["all", "addressed"])
    args = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(dir=".") as data, Server(data, "--no-rate-limits") as server:
        build_rooms(server, args.sockets)
        met = uvloop.run(load(server, args))
    raise SystemExit(not met)


if __name__ == "__main__":
    main()

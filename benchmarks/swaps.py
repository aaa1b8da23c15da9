"""How long the world pauses, and whether anything is lost, when a module in use is swapped.

python -m benchmarks.swaps [--clients N] [--swaps N] [--think SECONDS]
"""

import argparse
import asyncio
import random
import tempfile
import time
from itertools import pairwise
from statistics import median

from benchmarks.commands import build_rooms
from benchmarks.mudload import DIALECTS, LOGIN_BATCH, MIX, Client, Step, connect
from tests.served import ADMIN, Server

TARGET_MS = 50
LAMPS = """
from everwhile.sdk import Component, Module, Turn

lamps = Module("lamps")

@lamps.component
class Lamp(Component):
    rubs: int = 0

@lamps.command
def rub(turn: Turn) -> str:
    lamp = turn.actor.get(Lamp) or turn.actor.add(Lamp())
    lamp.rubs += 1
    return f"Rub {lamp.rubs} by version NUMBER."

@lamps.command
def VERB(turn: Turn) -> str:
    return "Each version has a verb of its own, so that the vocabulary changes too."
"""
Span = tuple[float, float]


def put(server: Server, deed: str, number: int) -> float:
    source = LAMPS.replace("NUMBER", str(number)).replace("VERB", "polish" + "x" * number)
    code = {"main": "lamps", "files": {"lamps.py": source}}
    response = server.http.post(f"/v0/modules/{deed}", json={"code": code}, headers=ADMIN)
    return response.raise_for_status().json()["pause_ms"]


async def play(client: Client, think: float, answered: list[float], done: asyncio.Event) -> None:
    """Each rub must be counted once, so a lost or repeated command ends in a time-out."""
    dice, rubs = random.Random(client.name), 0
    while not done.is_set():
        await asyncio.sleep(dice.uniform(0, 2 * think))
        (kind,) = dice.choices([*MIX, "rub"], [*MIX.values(), sum(MIX.values()) / 3])
        rubs += kind == "rub"
        step = client.dialect.commands.get(kind) or Step("rub", (f"Rub {rubs} by", "> "))
        async with asyncio.timeout(10):
            await client.ask(step, moves=kind == "move")
        answered.append(time.perf_counter())


def longest_silence_ms(answered: list[float], span: Span) -> float:
    gaps = (b - a for a, b in pairwise(answered) if b > span[0] and a < span[1])
    return max(gaps) * 1000


async def run(server: Server, args: argparse.Namespace) -> float:
    clients, answered, done = [], [], asyncio.Event()
    for first in range(0, args.clients, LOGIN_BATCH):
        names = [f"bot{it}" for it in range(first, min(first + LOGIN_BATCH, args.clients))]
        logins = (connect(DIALECTS["everwhile"], server.text_port, it, 30) for it in names)
        clients += await asyncio.gather(*logins)
    swapping, calm, inside = [], [], []
    async with asyncio.TaskGroup() as group:
        for client in clients:
            group.create_task(play(client, args.think, answered, done))
        for number in range(1, args.swaps + 1):
            began = time.perf_counter()
            await asyncio.sleep(0.5)
            calm.append((began, began := time.perf_counter()))
            inside.append(await asyncio.to_thread(put, server, "swap", number))
            await asyncio.sleep(0.2)  # the new version's first calls count too
            swapping.append((began, time.perf_counter()))
        done.set()
    rate = len(answered) / (answered[-1] - answered[0])
    print(f"{len(answered):,} commands at {rate:,.0f} a second, none lost, and no connection")
    print(f"a swap takes {median(b - a - 0.2 for a, b in swapping) * 1000:.0f} ms in all")
    print(f"its transaction: median {median(inside):.1f} ms, worst {max(inside):.1f} ms")
    for label, spans in (("between swaps", calm), ("during a swap", swapping)):
        silences = [longest_silence_ms(answered, it) for it in spans]
        worst = max(silences)
        print(f"nobody answered, {label}: median {median(silences):.0f} ms, worst {worst:.0f} ms")
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--swaps", type=int, default=20)
    parser.add_argument("--think", type=float, default=0.2, help="a client's mean wait")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as data, Server(data, "--no-rate-limits") as server:
        build_rooms(server, args.clients)
        put(server, "load", 0)
        worst = asyncio.run(run(server, args))
    print(f"target: {TARGET_MS} ms")
    raise SystemExit(worst > TARGET_MS)


if __name__ == "__main__":
    main()

"""Server CPU for each command, with 200 closed-loop clients on the text port.

python -m benchmarks.commands [--clients N] [--seconds S] [--backend sqlite|jsonl]
"""

import argparse
import asyncio
import json
import os
import re
import tempfile
import time
from pathlib import Path

from benchmarks import mudload
from tests.served import TOKEN, Server

TARGET_MICROSECONDS = 200
CLIENTS_PER_PAIR = 10


def build_rooms(server: Server, clients: int) -> None:
    """Dig a pair of rooms for each ten clients, with the game's own verbs, and walk them in."""
    builder = server.terminal("builder")
    builder.ask(f"admin {TOKEN}")

    def dig(way: str, side: int) -> None:
        chunk = re.findall(r"chunk-\d+", builder.ask("earn wisp 10"))[0]
        builder.ask(f"dig {way} {chunk} Load Room")
        builder.ask(f"travel {way}")
        builder.ask(f"describe A bare room with a door and a lamp in it. [side-{side}]")

    for first in range(0, clients, CLIENTS_PER_PAIR):
        way = "pair-" + "".join(chr(ord("a") + int(digit)) for digit in str(first))
        dig(way, 0)
        dig("east", 1)
        builder.ask("travel west")
        builder.ask("travel back")
        for number in range(first, min(first + CLIENTS_PER_PAIR, clients)):
            server.command(f"bot{number}", f"travel {way}")
    builder.socket.close()


def cpu_of_children(pid: int) -> float:
    """The CPU seconds of a process's finished children: here, those that took snapshots."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def measure(clients: int, seconds: float, backend: str, *options: str) -> tuple[dict, float]:
    """The load client's figures, and the microseconds a command that snapshots took."""
    # Beside the checkout, since the system's temporary folder may be in memory.
    with (
        tempfile.TemporaryDirectory(dir=".") as data,
        Server(f"{backend}:{data}", "--no-rate-limits", *options) as server,
    ):
        build_rooms(server, clients)
        pid = server.process.pid
        load = {"dialect": "everwhile", "port": server.text_port, "pid": [pid]}
        settings = argparse.Namespace(
            clients=clients, seconds=seconds, warmup=0, timeout=30, **load
        )
        result = asyncio.run(mudload.run(settings))
        while any(Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            time.sleep(0.1)
        return result, cpu_of_children(pid) * 1e6 / result["commands"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--backend", choices=["sqlite", "jsonl"], default="sqlite")
    args = parser.parse_args()
    result, snapshots = measure(args.clients, args.seconds, args.backend)
    print(json.dumps(result))
    used = result["server_cpu_ms_per_command"][0] * 1000
    print(
        f"{used:.0f} µs of server CPU a command (target {TARGET_MICROSECONDS}), "
        f"and {snapshots:.0f} µs in snapshots"
    )
    raise SystemExit(bool(result["errors"]) or used > TARGET_MICROSECONDS)


if __name__ == "__main__":
    main()

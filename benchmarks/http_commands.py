"""Server CPU for each `/v0/command` that carries a passphrase, with closed-loop clients.

python -m benchmarks.http_commands [--clients N] [--seconds S]
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time

from benchmarks.commands import build_rooms
from benchmarks.mudload import MIX, usage
from tests.served import PASSPHRASE, Server

TARGET_MICROSECONDS = 350
HEAD = b"POST /v0/command HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"


async def play(port: int, name: str, until: float) -> int:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    dice, side, count = random.Random(name), 0, 0
    while time.perf_counter() < until:
        (kind,) = dice.choices([*MIX], [*MIX.values()])
        line = {"look": "look", "say": f"say {count}", "move": ("east", "west")[side]}[kind]
        side ^= kind == "move"
        body = json.dumps({"actor": name, "passphrase": PASSPHRASE, "command": line}).encode()
        writer.write(HEAD + b"content-length: %d\r\n\r\n%s" % (len(body), body))
        length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
        if not (reply := await reader.readexactly(int(length))).startswith(b'{"ok":true'):
            raise SystemExit(f"{line} was refused: {reply[:200]}")
        count += 1
    writer.close()
    return count


async def load(port: int, clients: int, seconds: float) -> int:
    until = time.perf_counter() + seconds
    return sum(await asyncio.gather(*(play(port, f"bot{it}", until) for it in range(clients))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as data, Server(data, "--no-rate-limits") as server:
        build_rooms(server, args.clients)
        before = usage(server.process.pid)[0]
        commands = asyncio.run(load(server.http.base_url.port, args.clients, args.seconds))
        used = (usage(server.process.pid)[0] - before) * 1e6 / commands
    print(f"{used:.0f} µs of server CPU a command (target {TARGET_MICROSECONDS})")
    raise SystemExit(used > TARGET_MICROSECONDS)


if __name__ == "__main__":
    main()

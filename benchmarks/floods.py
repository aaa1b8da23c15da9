"""The longest that another caller waits while one caller floods a door.

python -m benchmarks.floods
"""

import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.sync.client import connect

from tests.served import PASSPHRASE, Server

TARGET_MS = 400
MARKS = "a" + "\u0301" * 7_000 + "\u0316" * 7_000  # slow to normalise


def longest_wait_ms(server: Server, flood: Callable[[], object]) -> float:
    def send() -> None:
        with suppress(OSError):
            flood()

    threading.Thread(target=send, daemon=True).start()
    waits, until = [], time.monotonic() + 1
    while time.monotonic() < until:
        waits.append(server.http.get("/health").elapsed.total_seconds())
    return max(waits) * 1000


def marks(server: Server) -> float:
    body = {"actor": MARKS, "passphrase": PASSPHRASE}
    return longest_wait_ms(server, lambda: server.http.post("/v0/login", json=body))


def telnet(server: Server, command: bytes) -> float:
    flood = command * (4_000_000 // len(command))
    with server.terminal().socket as socket:
        return longest_wait_ms(server, lambda: socket.sendall(flood))


def frames(server: Server) -> float:
    url = f"{server.url.replace('http', 'ws')}/v0/session"
    flood = b"\x81\x81\0\0\0\0{" * 100_000
    with connect(url, proxy=None, max_queue=None, close_timeout=0) as session:
        return longest_wait_ms(server, lambda: session.socket.sendall(flood))


def main() -> None:
    with tempfile.TemporaryDirectory(dir=".") as data, Server(data) as server:
        waits = {
            "a name of combining marks": marks(server),
            "telnet no-ops": telnet(server, b"\xff\xf1"),
            "GMCP messages": telnet(server, b"\xff\xfa\xc9Core.Hello\xff\xf0"),
            "one-byte WebSocket frames": frames(server),
        }
    for flood, wait in waits.items():
        print(f"{flood}: {wait:.0f} ms (target {TARGET_MS})")
    raise SystemExit(max(waits.values()) > TARGET_MS)


if __name__ == "__main__":
    main()

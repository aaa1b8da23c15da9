"""One caller's input never keeps the loop from the others for long."""

import json
import threading
import time
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from tests.served import PASSPHRASE

MARKS = "a" + "\u0301" * 15_000 + "\u0316" * 15_000


def test_a_long_run_of_marks_is_refused_at_once(server):
    body = json.dumps({"actor": MARKS, "passphrase": PASSPHRASE}, ensure_ascii=False)
    refused = server.http.post(
        "/v0/login", content=body, headers={"content-type": "application/json"}
    )
    assert refused.json()["detail"]["reason"] == "bad_name"
    assert refused.elapsed.total_seconds() < 0.5


def longest_wait_during(server, socket, flood):
    def send():
        with suppress(OSError):
            socket.sendall(flood)

    threading.Thread(target=send, daemon=True).start()
    waits, until = [], time.monotonic() + 1
    while time.monotonic() < until:
        waits.append(server.http.get("/health").elapsed.total_seconds())
    return max(waits)


@pytest.mark.parametrize("command", [b"\xff\xf1", b"\xff\xfa\xc9Core.Hello\xff\xf0"])
def test_a_flood_of_telnet_commands_leaves_others_their_turns(server, command):
    with server.terminal().socket as socket:
        assert longest_wait_during(server, socket, command * (4_000_000 // len(command))) < 0.4


def test_a_flood_of_frames_leaves_others_their_turns(server):
    url = f"{server.url.replace('http', 'ws')}/v0/session"
    with connect(url, proxy=None, max_queue=None, close_timeout=0) as session:
        assert longest_wait_during(server, session.socket, b"\x81\x81\0\0\0\0{" * 100_000) < 0.4

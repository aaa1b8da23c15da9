import asyncio
import re
import resource
import subprocess
import threading
import time
from contextlib import closing, suppress

import pytest

from everwhile.driver import snapshots
from everwhile.driver.running import open_world
from everwhile.log.location import Location
from everwhile.log.recovery import recover
from everwhile.modules.loader import load_world
from tests.served import ADMIN, EVERWHILE, FREE_PORTS, TOKEN, Server

BACKENDS = pytest.mark.parametrize("backend", ["sqlite", "jsonl"])


def window(server, name):
    return server.command(name, "chunks")["result"]["chunks"]


def test_a_person_finds_it_all_again_after_kill_9(tmp_path):
    with Server(tmp_path, active_half_life_seconds=10) as server:
        ada = server.terminal("ada")
        assert "wisp" in ada.ask("go east")
        won = []
        while len(won) < 2:
            won += re.findall(r"You gain (chunk-\d+)", ada.ask("attack wisp"))
        first = window(server, "ada")[0]["value"]
        time.sleep(0.2)
        assert window(server, "ada")[0]["value"] < first < 15
        ada.ask(f"shelve {won[0]}")
        ada.ask(f"dig in {won[1]} The Old Kiln")
        ada.ask("travel in")
        ada.ask("describe The bricks are warm.")
        server.kill()
    with Server(tmp_path) as server:
        ada = server.terminal("ada")
        assert "The Old Kiln\nThe bricks are warm." in ada.ask("l")
        assert won[0] in ada.ask("palace")


@BACKENDS
def test_kill_9_under_load_loses_nothing_acknowledged_and_leaves_no_half_command(tmp_path, backend):
    url, acknowledged = f"{backend}:{tmp_path}", []

    def earn_until_killed(terminal):
        with suppress(EOFError, OSError):
            while True:
                acknowledged.append(int(re.search(r"chunk-(\d+)", terminal.ask("earn wisp 1"))[1]))

    for round_ in range(3):
        with Server(url, "--no-rate-limits") as server:
            terminals = [server.terminal(f"bot{number}") for number in range(8)]
            for terminal in terminals:
                terminal.ask(f"admin {TOKEN}")
            players = [threading.Thread(target=earn_until_killed, args=(it,)) for it in terminals]
            for player in players:
                player.start()
            while len(acknowledged) < 300 * (round_ + 1) and players[0].is_alive():
                time.sleep(0.003)
            snapshots.take_snapshot(
                Location(url, "disremembered"), server.http.get("/health").json()["events"]
            )
            server.kill()
            for player in players:
                player.join()
    with closing(Location(url, "disremembered").open("events")) as log:
        state, replayed = recover(log)
        events = list(log.read())
    chunks = state.store.tables["disremembered.chunk"].rows
    assert replayed < len(events)
    assert len(set(acknowledged)) == len(acknowledged) >= 900
    assert set(acknowledged) <= chunks.keys() == state.store.kinds["chunk"].keys()
    messages = [it for it in events if it.kind == "gate.message"]
    assert len(messages) == sum(it.kind == "gate.reply" for it in events)
    assert len(chunks) == sum("MUST earn" in it.payload["text"] for it in messages)


@BACKENDS
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_full_disk_refuses_the_command_and_the_world_goes_on_once_there_is_room(
    tmp_path, backend
):
    url, unlimited = f"{backend}:{tmp_path}", resource.RLIM_INFINITY
    with Server(url, "disremembered") as server:  # alone, so that its log is the largest file
        ada, bo = server.terminal("ada"), server.terminal("bo")
        kept = server.command("ada", "earn wisp 5", ADMIN)["result"]["chunk"]
        size = max(path.stat().st_size for path in tmp_path.iterdir())
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 100, unlimited))
        refused = server.post("command", "ada", ADMIN, command="earn wisp 7")
        assert (refused.status_code, refused.json()["detail"]) == (503, {"reason": "storage"})
        assert "cannot write" in ada.ask("say lost words")
        assert not server.http.get("/health").json()["ok"]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        ada.ask("say kept words")
        assert "lost words" not in bo.until("kept words")
        assert [it["id"] for it in window(server, "ada")] == [kept]
        server.kill()
    with Server(url) as server:
        assert [it["id"] for it in window(server, "ada")] == [kept]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (FREE_PORTS, "Another process is using"),
        (["disremembred"], "Did you mean disremembered?"),
        (["--log-url", "memory", "--http", "nowhere"], "--http takes HOST:PORT"),
        (["--log-url", "postgres://ada:hunter2@db/x"], "There is no postgres log"),
    ],
)
def test_a_server_that_cannot_start_says_why_in_one_line(server, options, complaint):
    run = subprocess.run(
        [EVERWHILE, "serve", "--data", server.data, *options],
        capture_output=True,
        text=True,
        timeout=30,
        check=False,
    )
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert complaint in run.stderr
    assert "hunter2" not in run.stderr


def test_a_long_tail_is_folded_into_a_snapshot_by_another_process(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "MIN_EVENTS_BETWEEN", 10)

    async def serve_until_snapshot():
        async with (
            open_world(load_world("disremembered"), str(tmp_path)) as world,
            asyncio.timeout(30),
        ):
            while world.stage.log.load_snapshot() is None:  # noqa: ASYNC110 - it is a file
                await asyncio.sleep(0.02)

    asyncio.run(serve_until_snapshot())
    with closing(Location(str(tmp_path), "disremembered").open("events")) as log:
        state, replayed = recover(log)
    assert (len(state.store.kinds["room"]), replayed) == (14, 0)

import asyncio
import os
import subprocess
import sys
import time
from contextlib import aclosing, closing, suppress
from pathlib import Path

import pytest

from everwhile.client import WorldError, connect
from tests.served import ADMIN, PASSPHRASE, TOKEN, Server

WINDOW = {"root": "window", "relations": {"contents": {}}}
GUIDE = Path(__file__).parent.parent / "examples" / "guide.py"


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario, 60))


def test_refusals_are_outcomes_and_bad_requests_are_errors():
    async def scenario(url):
        async with connect(url, "ada", PASSPHRASE) as ada:
            assert (await ada.act("north")).result["room"] == "Lantern Row"
            refused = await ada.act("west")
            assert (refused.ok, refused.detail["message"]) == (False, refused.text)
            with pytest.raises(WorldError, match="Did you mean here"):
                await ada.observe({"root": "hear"})
            with pytest.raises(WorldError, match="64 KiB"):
                await ada.act("say " + "x" * 70_000)
        with pytest.raises(ConnectionError, match="closed"):
            await ada.act("look")
        with pytest.raises(WorldError, match="not the passphrase"):
            async with connect(url, "ada", "not the one"):
                pass

    with Server("memory") as server:
        run(scenario(server.url))


def test_a_session_rides_out_a_kill_9_with_each_command_run_once_and_no_event_missed(tmp_path):
    async def scenario(server):
        async with (
            connect(
                server.url, "ada", PASSPHRASE, admin_token=TOKEN, events="all", patience=20
            ) as ada,
            aclosing(ada.watch(WINDOW)) as window,
        ):
            assert (await anext(window)).root.related("contents") == []
            earning = [asyncio.create_task(ada.act("earn wisp 5")) for _ in range(20)]
            await earning[3]
            server.kill()
            address = server.url.removeprefix("http://")
            with await asyncio.to_thread(Server, tmp_path, http=address):
                earned = [(await it).result["chunk"] for it in earning]
                while len(held := (await anext(window)).root.related("contents")) < 20:
                    pass
                assert [it.id for it in held] == earned
                made = []
                async for event in ada.listen():
                    if event.payload.get("kind") == "chunk":
                        made.append(event.payload["id"])
                    if len(made) == 20:
                        break
                assert made == earned

    with Server(tmp_path) as server:
        run(scenario(server))


def test_a_session_gives_up_on_a_world_that_stays_away():
    async def scenario(server):
        async with connect(server.url, "ada", PASSPHRASE, patience=0.1) as ada:
            server.kill()
            with pytest.raises(ConnectionError, match="out of reach"):
                await ada.act("look")

    with Server("memory") as server:
        run(scenario(server))


def test_the_example_bot_is_short_and_answers():
    assert len(GUIDE.read_text().splitlines()) < 40
    with Server("memory") as server:
        ada = server.terminal("ada")
        environment = {**os.environ, "GUIDE_PASSPHRASE": PASSPHRASE}
        with subprocess.Popen([sys.executable, GUIDE, server.url], env=environment) as guide:
            try:
                ada.until("Ask me about the wisps.")
                ada.ask("say any wisps about?")
                ada.until("ada, I count 2 in the fog")
            finally:
                guide.kill()


def test_a_tell_that_waited_for_an_arrival_is_among_what_was_missed():
    async def scenario(url):
        async with connect(url, "ada", PASSPHRASE) as ada:
            assert "kept for you" in " ".join(ada.missed)

    with Server("memory", away_after_seconds=0.2) as server:
        server.terminal("ada").ask("look")
        bo = server.terminal("bo")
        while "Remembered here: ada" not in bo.ask("look"):
            time.sleep(0.05)
        bo.ask("tell ada this was kept for you")
        run(scenario(server.url))


def test_many_commands_whose_replies_are_lost_each_run_once():
    async def scenario(server):
        deaf, writers = asyncio.Event(), []

        async def carry(reader, writer, lost):
            with closing(writer), suppress(OSError):
                while data := await reader.read(65536):
                    writer.write(b"" if lost() else data)

        async def relay(reader, writer):
            far_reader, far_writer = await asyncio.open_connection(
                "127.0.0.1", server.http.base_url.port
            )
            writers.append(writer)
            await asyncio.gather(
                carry(reader, far_writer, bool), carry(far_reader, writer, deaf.is_set)
            )

        async with await asyncio.start_server(relay, "127.0.0.1", 0) as between:
            url = f"http://127.0.0.1:{between.sockets[0].getsockname()[1]}"
            async with connect(url, "ada", PASSPHRASE) as ada:
                deaf.set()
                saying = asyncio.gather(*(ada.act(f"say {it}") for it in range(50)))
                await asyncio.sleep(1)
                writers[0].close()
                deaf.clear()
                await saying

    with Server("memory") as server:
        run(scenario(server))
        events = server.http.get("/v0/log?limit=1000").json()["events"]
    said = [it["payload"]["text"] for it in events if it["kind"] == "disremembered.say"]
    assert said == [str(it) for it in range(50)]


def test_a_listener_that_gives_up_loses_no_event_and_a_huge_watch_is_refused():
    async def scenario(url):
        async with connect(url, "ada", PASSPHRASE) as ada:
            acting, kinds = asyncio.gather(*(ada.act("time") for _ in range(20))), []
            while len(kinds) < 20:
                listening = asyncio.ensure_future(anext(ada.listen()))
                for _ in range(3):
                    await asyncio.sleep(0)
                listening.cancel()
                with suppress(asyncio.CancelledError):
                    kinds.append((await listening).kind)
                assert time.monotonic() < deadline
            await acting
            with pytest.raises(WorldError, match="64 KiB"):
                await anext(ada.watch({"root": "x" * 70_000}))

    with Server("memory") as server:
        deadline = time.monotonic() + 15
        run(scenario(server.url))


def test_a_session_goes_on_through_a_change_of_rules():
    async def scenario(server):
        async with (
            connect(server.url, "ada", PASSPHRASE) as ada,
            aclosing(ada.watch({"root": "self"})) as me,
        ):
            assert "emote" in (await anext(me)).commands
            body = {"name": "emotes", "consent": True}
            assert server.http.post("/v0/modules/unload", json=body, headers=ADMIN).is_success
            assert "emote" not in (await anext(me)).commands
            assert (await ada.act("look")).ok

    with Server("memory") as server:
        run(scenario(server))

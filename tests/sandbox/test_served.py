"""`everwhile module` against a real server, with players on its doors."""

import json
import os
import resource
import subprocess

import pytest

from tests.doors.test_access import socket_with, token_of
from tests.doors.test_mcp import rpc
from tests.sandbox.test_swaps import HUES, LAMPS
from tests.served import ADMIN, EVERWHILE, TOKEN, Server


def module(server, *words, token=TOKEN):
    command = [EVERWHILE, "module", *map(str, words), "--url", server.url]
    environment = {**os.environ, "EVERWHILE_ADMIN_TOKEN": token}
    done = subprocess.run(
        command, env=environment, input="", capture_output=True, text=True, check=False
    )
    assert "Traceback" not in done.stderr or "does not load" in done.stderr
    return done.returncode, done.stdout + done.stderr


def test_a_swap_reaches_every_door_and_survives_a_kill(tmp_path):
    path = tmp_path / "lamps.py"
    path.write_text(LAMPS)
    with Server(tmp_path / "data") as server:
        terminal = server.terminal("ada")
        assert "Loaded lamps" in module(server, "load", path)[1]
        assert terminal.ask("light") == "Lit."
        assert "tint" not in server.http.post("/mcp", json=initialize()).text
        with socket_with(server, token_of(server, "ada")) as session:
            session.ask("subscribe", id=1, query={"root": "self"})
            path.write_text(HUES.replace('"lamps")', '"lamps", reads=["rooms.*"])'))
            status, said = module(server, "swap", path)
            assert (status, "+ lamps reads rooms.*" in said, "--yes" in said) == (1, True, True)
            assert "Swapped lamps" in module(server, "swap", path, "--yes")[1]
            pushed = session.until(lambda it: it["type"] == "observation")[-1]
            assert pushed["root"]["components"]["disremembered.lamp"]["hue"] == 3
            assert "tint" in pushed["commands"]
        for route in ("/v0/commands", "/v0/vocabulary", "/v0/openapi.json", "/llms.txt"):
            assert "tint" in server.http.get(route).text
        assert "tint" in server.http.post("/mcp", json=initialize()).text
        path.write_text("while True: pass")
        assert "old rules go on" in module(server, "swap", path)[1]
        assert terminal.ask("tint") == "Tinted."
        server.kill()
    with Server(tmp_path / "data") as server:
        row = json.loads(module(server, "list", "--json")[1])["modules"][-1]
        assert (row["name"], row["sandboxed"], row["capabilities"]) == (
            "lamps",
            True,
            ["reads rooms.*"],
        )
        assert module(server, "revert", "lamps", "--yes")[0] == 0
        assert not server.command("ada", "tint")["ok"]
        assert "Unloaded" in module(server, "unload", "lamps")[1]
        assert "lamps" not in module(server, "list")[1]


def test_from_files_undoes_a_load(tmp_path):
    with Server(tmp_path, "--trust") as server:
        code = {"main": "lamps", "files": {"lamps.py": "import socket" + LAMPS}}
        assert server.http.post("/v0/modules/load", json={"code": code}, headers=ADMIN).is_success
    with Server(tmp_path, "--from-files") as server:
        assert server.command("ada", "east")["ok"]
        assert not server.command("ada", "light")["ok"]


def initialize():
    client = {"name": "test", "version": "1"}
    return rpc("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)


def test_only_an_admin_changes_rules_and_mistakes_are_named(tmp_path):
    with Server("memory") as server:
        code = {"main": "lamps", "files": {"lamps.py": LAMPS}}
        assert server.http.post("/v0/modules/load", json={"code": code}).status_code == 403
        assert server.http.get("/v0/modules").status_code == 403
        assert (
            server.http.post("/v0/modules/swap", json={"code": code}, headers=ADMIN).status_code
            == 422
        )
        assert "not the token" in module(server, "list", token="wrong")[1]
        assert "mean emotes" in module(server, "unload", "emote")[1]
        assert "No such file" in module(server, "load", tmp_path / "none.py")[1]
        assert "no world called mars" in module(server, "list", "--world", "mars")[1]


@pytest.mark.parametrize(("option", "sandboxed"), [("--trust", False), ("--sandbox-all", True)])
def test_the_operator_chooses_what_is_trusted(option, sandboxed):
    source = LAMPS.replace('return "Lit."', "import sys; return sys.platform")
    with Server("memory", option) as server:
        code = {"main": "lamps", "files": {"lamps.py": source}}
        assert server.http.post("/v0/modules/load", json={"code": code}, headers=ADMIN).is_success
        assert (server.command("ada", "light")["summary"] == "wasi") == sandboxed
        assert server.command("ada", "east")["ok"]
        rows = server.http.get("/v0/modules", headers=ADMIN).json()["modules"]
        assert {it["sandboxed"] for it in rows} == {sandboxed}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_swap_that_cannot_be_written_leaves_the_old_rules(tmp_path):
    def put(deed, source):
        code = {"main": "lamps", "files": {"lamps.py": source}}
        return server.http.post(f"/v0/modules/{deed}", json={"code": code}, headers=ADMIN)

    unlimited = resource.RLIM_INFINITY
    with Server(f"jsonl:{tmp_path}", "disremembered", "--trust") as server:
        assert put("load", LAMPS).is_success
        assert server.command("ada", "light")["ok"]
        size = max(path.stat().st_size for path in tmp_path.iterdir())
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 100, unlimited))
        assert put("swap", HUES).json()["detail"] == {"reason": "storage"}
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert not server.command("ada", "tint")["ok"]
        assert "tint" not in server.http.get("/v0/commands").text
        assert server.command("ada", "rub")["ok"]
        assert put("swap", HUES).is_success
        assert server.command("ada", "tint")["ok"]

"""`everwhile new`, and the world that it makes on every door."""

import json
from pathlib import Path

import pytest
import yaml

from everwhile.cli.new import new
from everwhile.testing import Rehearsal
from tests.doors.test_access import socket_with, token_of
from tests.doors.test_mcp import connected, signed
from tests.served import Server


def declared(folder):
    world = yaml.safe_load((folder / "world.yaml").read_text("utf-8"))
    return world["name"], world["title"]


@pytest.mark.parametrize(
    ("folder", "name", "title"),
    [
        ("My World", "my-world", "My World"),
        ("old-mill", "old-mill", "Old Mill"),
        ("Café: #1", "cafe-1", "Café: #1"),
        ("世界", "my-world", "世界"),
        ("1984", "my-1984", "1984"),
        ("no", "no", "No"),
        ("disremembered", "my-disremembered", "Disremembered"),
        ("store", "my-store", "Store"),
        ("it", "my-it", "It"),
    ],
)
def test_a_world_is_named_after_its_folder(tmp_path, folder, name, title):
    new(tmp_path / folder)
    assert declared(tmp_path / folder) == (name, title)
    assert Rehearsal(tmp_path / folder, trust=True).join("ada").do("take lamp")


def test_a_folder_in_use_gains_a_world_and_loses_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".gitignore").write_text("mine")
    (tmp_path / "rules.py").write_text("mine")
    here = Path()
    with pytest.raises(SystemExit, match=r"rules\.py exists already"):
        new(here)
    assert sorted(it.name for it in tmp_path.iterdir()) == [".gitignore", "rules.py"]
    (tmp_path / "rules.py").unlink()
    new(here, name="moor")
    assert (declared(tmp_path)[0], (tmp_path / ".gitignore").read_text()) == ("moor", "mine")
    printed = capsys.readouterr().out
    assert ("cd " in printed, "Add /data/" in printed) == (False, True)


def test_a_name_or_a_place_that_cannot_work_is_refused_with_the_reason(tmp_path):
    with pytest.raises(SystemExit, match="Try --name old-mill"):
        new(tmp_path / "mill", name="Old Mill")
    assert not (tmp_path / "mill").exists()
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"Cannot make .*file"):
        new(tmp_path / "file")


def test_a_new_world_answers_on_every_door_in_its_own_words(tmp_path):
    new(tmp_path / "moor")
    message = "FROM: {}\nTO: moor\nINTENT: REQUEST\n\n[DO] I MUST ring bell."

    async def as_an_agent(client):
        rung = await client.call_tool("gate", signed("di", message=message.format("di")))
        return client.instructions, str(await client.list_tools()), rung.content[0].text

    with Server("memory", tmp_path / "moor") as server:
        terminal = server.terminal("ada")
        assert "The flame takes" in terminal.ask("light lantern")
        assert "Clang" in server.post("gate", "bo", message=message.format("bo")).json()["reply"]
        with socket_with(server, token_of(server, "cy")) as session:
            here = session.ask("observe", query={"root": "here", "relations": {"exits": {}}})
            assert [*here["root"]["components"]["moor.exits"]["exits"]] == ["north"]
        instructions, tools, rung = connected(server, as_an_agent)
        assert ("I MUST light lamp." in instructions, "Clang" in rung) == (True, True)
        routes = ["/", "/llms.txt", "/v0/page", "/v0/openapi.json", "/v0/schema", "/v0/commands"]
        said = {route: server.http.get(route).text for route in routes}
        assert "green gate" in said["/"]
        assert server.http.post("/v0/check", json={"message": said["/"]}).json()["score"] == 100
        help_text = server.command("ada", "help")["summary"]
        everything = json.dumps([said, instructions, tools, terminal.greeting, help_text]).lower()
        assert [it for it in ("disremembered", "chunk") if it in everything] == []


def test_things_added_to_a_bundled_world_are_listed_beside_its_own_holdings(tmp_path):
    (tmp_path / "world.yaml").write_text("extends: disremembered\nmodules: [common.things]\n")
    with Server("memory", tmp_path) as server:
        *own, carried = server.http.get("/v0/page").json()["page"]["holdings"]
        assert [it["title"] for it in (*own, carried)] == ["Window", "Palace", "Carrying"]
        assert [it["field"] for it in carried["shows"]] == ["thing.fixed"]

"""No change of a running world's rules leaves one that cannot start again."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from everwhile.cli import watching
from everwhile.kernel.problems import DefinitionError
from everwhile.modules.code import Code, read_code
from everwhile.modules.loader import load_world
from everwhile.modules.sandbox import rules as sandboxed
from tests.authoring.folders import edit, opened, write

IMPORTS = "from everwhile.sdk import *\n"


def put(world, folder, name, more="", **lists):
    path = folder / f"{name}.py"
    path.write_text(f"{IMPORTS}it = Module({name!r}, **{lists})\n{more}")
    world.swap(path)


def test_modules_run_in_the_same_order_after_a_restart(tmp_path):
    world, _ = opened(write(tmp_path))
    put(world, tmp_path, "first")
    put(world, tmp_path, "second")
    world.stage.adopt(world.stage.prepare(world.stage.planner().without("first")))
    put(world, tmp_path, "first")
    order = [*world.stage.rulebook.lineup.slots]
    world.restart()
    assert [*world.stage.rulebook.lineup.slots] == order


def test_the_folders_own_file_is_not_swapped_in_while_the_folder_could_not_start(tmp_path):
    world, ada = opened(write(tmp_path))
    edit(tmp_path, "    wick: str", "    smell: str\n    wick: str", file="rules.py")
    edit(tmp_path, "@rules.component", "@rules.component(version=2)", file="rules.py")
    with (tmp_path / "rules.py").open("a") as file:
        file.write("@rules.migration(Lantern, to=2)\ndef up(old):\n")
        file.write("    return {**old, 'smell': 'oil'}\n")
    with pytest.raises(
        DefinitionError, match=r"(?s)not start again.*line \d+: lantern needs smell"
    ):
        world.swap(tmp_path / "rules.py")
    edit(tmp_path, "oil: 3", "oil: 3, smell: oil")
    world.swap(tmp_path / "rules.py")
    world.restart(load_world(tmp_path, trust="all"))
    assert ada.type("kindle lamp").ok


def test_a_loaded_module_that_stops_the_next_start_can_be_left_out(tmp_path):
    world, ada = opened(write(tmp_path))
    listener = """
from everwhile.worlds.common.things import thing_with_key
@it.on("world.started")
def greet(turn: Turn, _: Payload) -> None:
    thing_with_key(turn, "lamp")
"""
    put(world, tmp_path, "fussy", listener, reads=["things.thing"], listens=["world.started"])
    ada.do("smash lamp")
    with pytest.raises(DefinitionError, match=r"(?s)LookupError.*fussy.*--from-files"):
        world.restart()
    source = load_world(tmp_path, trust="all")
    world.restart(replace(source, overrules_swaps=True))
    world.restart(source)
    assert "fussy" not in world.stage.rulebook.lineup.slots
    assert ada.type("take honey").ok


def test_listeners_that_multiply_at_the_start_run_out_of_fuel(tmp_path, monkeypatch):
    monkeypatch.setattr(sandboxed, "FUEL_FOR_A_START", sandboxed.FUEL)
    world, _ = opened(write(tmp_path), trust=False)
    listeners = """
@it.on("world.started")
def begin(turn: Turn, _: Payload) -> None:
    turn.create("rabbit")
@it.on("store.entity_created")
def breed(turn: Turn, _: Payload) -> None:
    turn.create("rabbit")
    turn.create("rabbit")
"""
    listens = ["world.started", "store.entity_created"]
    with pytest.raises(DefinitionError, match=r"out of fuel|asked too much"):
        put(world, tmp_path, "warren", listeners, writes=["world.entities"], listens=listens)


def test_a_watch_outlasts_an_error_that_nobody_foresaw(caplog):
    async def change(*_, **__):
        raise RecursionError

    running = SimpleNamespace(name="test", swaps=SimpleNamespace(change=change))
    asyncio.run(watching._reload(running))
    assert "RecursionError" in caplog.text


def test_an_editors_hidden_files_are_no_part_of_a_package(tmp_path):
    (package := tmp_path / "lamps").mkdir()
    (package / "__init__.py").write_text("")
    (package / "._wicks.py").write_bytes(b"\0\5\26\7\xff")
    (package / ".#wicks.py").symlink_to("ada@box.4242")
    assert [*read_code(package).files] == ["lamps/__init__.py"]


@pytest.mark.parametrize(
    "text",
    ["from . import (  # (all)\n  wicks,\n)", "import os, \\\n  wicks", "if True: import wicks"],
)
def test_a_file_is_taken_along_however_its_import_is_laid_out(tmp_path, text):
    (tmp_path / "lamps.py").write_text(text)
    (tmp_path / "wicks.py").write_text("")
    assert "wicks.py" in read_code(tmp_path / "lamps.py").files


def test_a_megabyte_of_unclosed_imports_is_read_in_one_pass(tmp_path):
    (tmp_path / "lamps.py").write_text("from (\n" * 140_000)
    assert [*read_code(tmp_path / "lamps.py").files] == ["lamps.py"]


def test_one_file_under_two_mains_has_two_hashes():
    files = {"lamps.py": ""}
    assert Code("lamps", files).digest() != Code("everwhile.worlds.common.tells", files).digest()

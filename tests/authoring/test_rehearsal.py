"""`everwhile.testing`, as an author uses it."""

import subprocess
import sys

import pytest

from everwhile.cli.new import new
from everwhile.kernel.problems import DefinitionError
from everwhile.sdk import MINUTE
from everwhile.testing import Rehearsal, RuleFailed
from tests.test_docs import block

FAULTY = """

@rules.command
def wind(turn: Turn) -> str:
    turn.schedule(strike, after=1000)
    return "Wound."


@rules.job
def strike(turn: Turn) -> None:
    turn.tell("ada", str(12 // 0))
"""


@pytest.fixture
def folder(tmp_path):
    new(tmp_path / "moor")
    return tmp_path / "moor"


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_failing_rule_fails_pytest_from_any_folder_with_the_authors_line(folder, tmp_path):
    edit(folder / "rules.py", "bell.rings += 1", "bell.rings += 1 / 0")
    line = (folder / "rules.py").read_text().split("\n").index("    bell.rings += 1 / 0") + 1
    (folder / "tests").mkdir()
    (folder / "tests" / "test_page.py").write_text(block("docs/testing.md", "python"))
    command = [sys.executable, "-m", "pytest", "-q", "--show-capture=no", "moor"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "1 failed, 3 passed" in done.stdout
    assert f'File "rules.py", line {line}, in ring' in done.stdout
    assert "everwhile/testing" not in done.stdout.replace("everwhile.testing", "")


def test_a_failing_job_fails_the_advance_unless_the_rehearsal_is_lenient(folder):
    with (folder / "rules.py").open("a") as rules:
        rules.write(FAULTY)
    strict, lenient = Rehearsal(folder, trust=True), Rehearsal(folder, trust=True, strict=False)
    for world in (strict, lenient):
        world.join("ada").do("wind")
    lenient.advance(MINUTE)
    with pytest.raises(RuleFailed, match="in strike") as failure:
        strict.advance(MINUTE)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert strict.join("ada").type("look").ok


def test_an_entity_is_read_live_and_only_as_far_as_its_viewer_sees(folder):
    world = Rehearsal(folder / "rules.py", trust=True)
    ada, lamp = world.join("ada"), world.find("Brass Lamp")
    assert (lamp.flame, lamp.place.name) == (0, "The Gate")
    ada.do("take lamp")
    ada.do("light lamp")
    world.advance(MINUTE)
    assert (lamp["lamp.flame"], lamp.place, ada.body.contents) == (90, ada.body, [lamp])
    assert world.find("cat").place == world.find("kitchen")
    with pytest.raises(LookupError, match="Nothing that ada can see is called 'cat'"):
        ada.find("cat")
    with pytest.raises(AttributeError, match=r"no field flam\b.*lamp\.flame"):
        _ = lamp.flam


def test_a_reload_takes_up_edits_and_a_broken_one_changes_nothing(folder):
    world = Rehearsal(folder, trust=True)
    ada = world.join("ada")
    ada.do("ring bell")
    edit(folder / "rules.py", "Clang.", "Ding.")
    edit(folder / "world.yaml", "name: bell", "name: iron bell")
    world.reload()
    world.restart()
    assert ada.type("ring iron bell").prose.startswith("Ding.")
    edit(folder / "rules.py", "def ring(", "def ring((")
    with pytest.raises(DefinitionError, match="SyntaxError"):
        world.reload()
    world.revert("rules")
    assert ada.type("ring bell").prose.startswith("Clang.")
    assert world.find("bell").rings == 3

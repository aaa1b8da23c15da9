"""`everwhile check`."""

import io
import json
from pathlib import Path

import pytest

from everwhile.cli import app

GOOD = 'FROM: ada\nTO: mill\nINTENT: REQUEST\n\n[DO] ada MUST say "héllo".\n'
Capture = pytest.CaptureFixture[str]


@pytest.fixture(autouse=True)
def files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("good").write_bytes(GOOD.encode())
    Path("windows").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))
    Path("latin").write_bytes(GOOD.encode("latin-1"))
    Path("bad").write_bytes(f"{GOOD}\x1b[2J\x9b\u202e".encode())
    Path("strict.yaml").write_text("approved_verbs: [look]")
    Path("broken.yaml").write_text("connectors: [on]")


def run(*arguments: str) -> object:
    with pytest.raises(SystemExit) as caught:
        app(["check", *arguments])
    return caught.value.code


def test_windows_files_and_standard_input_give_the_same_line(
    capsys: Capture, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert run("good", "windows", "-", "--json") == 0
    first, *others = capsys.readouterr().out.splitlines()
    assert others == [first, first]
    assert json.loads(first)["verdict"] == "PASS"


def test_a_failure_exits_1_and_says_where(capsys: Capture) -> None:
    assert run("good", "--vocabulary", "strict.yaml") == 1
    assert "error CL-I5, statement 1 (line 5)" in capsys.readouterr().out


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_characters_never_reach_the_terminal(capsys: Capture, options: list[str]) -> None:
    assert run("bad", "good", *options) == 1
    assert capsys.readouterr().out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "name a file"),
        ("gone bad", "gone: No such file"),
        ("latin", "latin: not UTF-8"),
        ("good --jsno", "unknown option --jsno"),
        ("good --vocabulary broken.yaml", "broken.yaml: connectors[0]"),
    ],
)
def test_unusable_input_exits_2(capsys: Capture, arguments: str, complaint: str) -> None:
    assert run(*arguments.split()) == 2
    assert complaint in capsys.readouterr().err

"""`everwhile new`: a copy of the starter world, under a name that works on every door."""

import os
import re
import shlex
import subprocess
import sys
import unicodedata
from contextlib import ExitStack
from importlib import resources, util
from pathlib import Path
from string import Template

import yaml

from everwhile import clear
from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.registry import check_world_name
from everwhile.modules.blueprint import bundled_worlds
from everwhile.modules.vocabulary_files import base_layer

MAX_DERIVED_NAME = 32
_FILES = {
    "world.yaml": "world.yaml",
    "rules.py": "rules.py",
    "test_rules.py": "test_rules.py",
    ".gitignore": "gitignore",
}


def new(folder: Path, /, *, name: str | None = None) -> None:
    """Start a world: a few rooms and things, their rules, and tests. Nothing is overwritten.

    Parameters
    ----------
    folder
        Where to put it. It is made if it does not exist.
    name
        What programs call the world, in a-z, 0-9 and -. By default it follows the folder's name.
    """
    written = Path(os.path.abspath(folder)).name  # noqa: PTH100 - a link keeps its own name
    if name is not None and (fault := _fault(name)):
        sys.exit(f"everwhile: {fault} Try --name {_name_from(name)}")
    name = name or _name_from(written)
    try:
        kept = _write(folder, name=name, title=_title_from(written) or name)
    except OSError as error:
        sys.exit(f"everwhile: Cannot make {error.filename or folder}: {error.strerror}.")
    print(_next_steps(folder, name) + kept)


def _fault(name: str) -> str | None:
    try:
        check_world_name(name)
    except DefinitionError as error:
        return str(error)
    if name in bundled_worlds():
        return f"A bundled world is called {name}."
    if word := clear.reserved_word(name, clear.Vocabulary(base_layer())):
        return f'"{word}" is a reserved word in the messages that agents send.'
    return None


def _name_from(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words.casefold()).encode("ascii", "ignore").decode()
    parts = re.findall(r"[a-z0-9]+", plain.replace("'", "")[:MAX_DERIVED_NAME])
    candidates = ["-".join(parts), "-".join(["my", *parts]), "".join(["my", *parts])]
    return next((it for it in candidates if parts and not _fault(it)), "my-world")


def _title_from(words: str) -> str:
    shown = "".join(it if it.isprintable() else " " for it in words)
    if not shown.islower():  # whoever chose their capitals keeps them
        return " ".join(shown.split())
    return " ".join(it.capitalize() for it in re.sub("[-_]", " ", shown).split())


def _as_yaml(text: str) -> str:
    return yaml.safe_dump([text], allow_unicode=True, width=2**16).removeprefix("- ").rstrip()


def _write(folder: Path, **blanks: str) -> str:
    """All of the files or none. Gives a remark if the folder's own .gitignore was kept."""
    taken = [it for it in _FILES if os.path.lexists(folder / it)]
    if in_the_way := [it for it in taken if it != ".gitignore"]:
        sys.exit(f"everwhile: {folder / in_the_way[0]} exists already, so nothing was written.")
    starter = resources.files("everwhile") / "starter"
    values = {blank: _as_yaml(text) for blank, text in blanks.items()}
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:
        for made in (it for it in _FILES if it not in taken):
            text = Template((starter / _FILES[made]).read_text("utf-8")).substitute(values)
            with (folder / made).open("x", encoding="utf-8") as file:
                undo.callback((folder / made).unlink)
                file.write(text)
        undo.pop_all()
    return "\n\nAdd /data/ to your .gitignore: it will hold the players' accounts." if taken else ""


def _next_steps(folder: Path, name: str) -> str:
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    where = f"./{folder}" if str(folder).startswith("-") else str(folder)
    steps = [] if folder.samefile(".") else [quoted(["cd", where])]
    steps.append("everwhile serve . --watch")
    testing = "pytest" if util.find_spec("pytest") else "pip install pytest, and then pytest"
    return (
        f"Made the world {name}: world.yaml, rules.py and test_rules.py. To play it:\n\n"
        + "".join(f"  {step}\n" for step in steps)
        + f"\nEdit either of the first two while you play. To test it: {testing}"
    )

"""Readable errors for what the sandbox lacks. The wall itself is the host's, and not here."""

import io
import os
import pkgutil
import random
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

MAX_PRINTED = 4096
# A module is usable only if it was imported when the guest was built.
STANDARD_MODULES = """
    __future__ _strptime abc annotationlib array ast base64 binascii bisect calendar cmath
    collections collections.abc colorsys contextlib copy csv dataclasses datetime decimal difflib
    encodings.ascii encodings.latin_1 encodings.utf_16 encodings.utf_16_le encodings.unicode_escape
    enum fnmatch fractions functools graphlib hashlib heapq html itertools json logging math
    numbers operator pathlib pprint random re shlex statistics string string.templatelib struct
    textwrap time tomllib types typing unicodedata urllib.parse warnings weakref zlib
""".split()  # noqa: SIM905
_REFUSED = ("open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename", "os.system")


class Printed(io.TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


class _Missing:
    def find_spec(self, name: str, *_: object) -> NoReturn:
        text = f"the sandbox has no module {name}: rules import everwhile.sdk, their own files, "
        raise ModuleNotFoundError(text + "and standard modules that do no I/O", name=name)


def import_all_that_rules_may() -> None:
    for name in STANDARD_MODULES:
        import_module(name)
    worlds = import_module("everwhile.worlds")
    for module in pkgutil.walk_packages(worlds.__path__, f"{worlds.__name__}."):
        import_module(module.name)


def _audit(event: str, _: Sequence[Any]) -> None:
    if event in _REFUSED:
        raise PermissionError("the sandbox has no files: put content in world.yaml")


def _no_dice(*_: object, **__: object) -> NoReturn:
    raise PermissionError("the sandbox has no randomness of its own: use turn.random")


def confine() -> Printed:
    os.environ.clear()
    sys.path.clear()
    sys.meta_path[:] = [_Missing()]
    for name in random.__all__:
        if name.islower():
            setattr(random, name, _no_dice)
    sys.stdout = sys.stderr = printed = Printed()
    sys.addaudithook(_audit)
    return printed

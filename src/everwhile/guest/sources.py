"""Importing a module of rules from source text, apart from every other version of it."""

import builtins
import linecache
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from itertools import count
from types import FrameType, ModuleType
from typing import Any

from everwhile.sdk import Module

MAX_FRAMES = 12
_BUNDLED = "everwhile/worlds/"
_numbers = count()


class Sources:
    """An author's files, by their paths. They import each other by name, as in their folder."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._package = f"_rules{next(_numbers)}"
        self._own = {path.partition("/")[0].removesuffix(".py") for path in files}

    def load(self, main: str) -> Module:
        if self._files:
            sys.meta_path.insert(0, self)
        name = self._qualified(main)
        found = {
            it.manifest.name: it
            for it in vars(import_module(name)).values()
            if isinstance(it, Module) and f"{it.origin}.".startswith(f"{name}.")
        }
        if len(found) != 1:
            have = f"it has {', '.join(found)}" if found else 'such as rules = Module("rules")'
            raise ImportError(f"{main} must define one Module: {have}")
        return found.popitem()[1]

    def _qualified(self, name: str) -> str:
        return f"{self._package}.{name}" if name.partition(".")[0] in self._own else name

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, *parts = name.split(".")
        if package != self._package:
            return None
        stem = "/".join(parts)
        if f"{stem}.py" in self._files:
            return ModuleSpec(name, self, origin=f"{stem}.py")  # type: ignore[arg-type]
        if parts and not any(path.startswith(f"{stem}/") for path in self._files):
            return None
        return ModuleSpec(name, self, origin=f"{stem}/__init__.py", is_package=True)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        path = module.__spec__.origin or ""
        text = self._files.get(path, "")
        linecache.cache[path] = (len(text), None, text.split("\n"), path)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))

    def _import(
        self,
        name: str,
        scope: Any = None,
        local: Any = None,
        names: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if level or name.partition(".")[0] not in self._own:
            return __import__(name, scope, local, names, level)
        module = __import__(self._qualified(name), scope, local, names)
        return module if names else sys.modules[self._qualified(name.partition(".")[0])]

    def is_rules(self, path: str) -> bool:
        return path in self._files or _BUNDLED in path

    def stack(self, frames: Iterable[tuple[FrameType, int]]) -> list[tuple[str, int, str]]:
        """The file, line and function of each frame of rules, outermost first."""
        return [
            (path[max(path.find(_BUNDLED), 0) :], line, frame.f_code.co_name)
            for frame, line in frames
            if self.is_rules(path := frame.f_code.co_filename)
        ][-MAX_FRAMES:]

    def failure(self, error: BaseException) -> dict[str, Any]:
        stack, cause = self.stack(traceback.walk_tb(error.__traceback__)), str(error)
        if isinstance(error, SyntaxError) and error.filename in self._files:
            stack, cause = [*stack, (str(error.filename), error.lineno or 1, "<module>")], error.msg
        cause = cause.replace(f"{self._package}.", "")
        return {"error": f"{type(error).__name__}: {cause}".removesuffix(": "), "stack": stack}

"""A world's folder, which may be a stranger's: nothing outside it is read, and nothing huge."""

import os
from collections.abc import Iterator
from pathlib import Path

from everwhile.kernel.problems import DefinitionError
from everwhile.modules.code import MAX_COMPONENT_BYTES, Code, read_code
from everwhile.modules.suggestions import suggestion
from everwhile.modules.yaml_files import Size, Written, parse

MAX_BYTES = 8 * 2**20  # of all its YAML and Python together


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = os.path.realpath(path)
        self._size = Size()
        self._seen: set[Path] = set()
        self._bytes = 0

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def yaml(self, name: str) -> Written:
        path = self.path / name
        self._admit(path)
        try:
            return parse(path.read_bytes(), str(path), self._size)
        except OSError as error:
            raise DefinitionError(f"Cannot read {path}: {error.strerror}.") from None

    def content(self, listed: Written) -> Written:
        name = self._inside(listed)
        if not self.has(name):
            known = [it for it in self._names("*.y*ml") if it != "world.yaml"]
            raise listed.mistake(f"There is no file {name}.{suggestion(name, known)}")
        try:
            self._admit(self.path / name)
        except DefinitionError as error:
            raise listed.mistake(str(error)) from None
        return self.yaml(name)

    def code(self, listed: Written, bundled: list[str]) -> Code:
        """`rules` is rules.py or a package. `bundled` is what else may have been meant."""
        name = self._inside(listed)
        found = next(filter(self.has, (f"{name}.py", name, f"{name}.wasm")), None)
        if found is None:
            known = [it.removesuffix(".py") for it in self._names("*.py")]
            known += [it.partition("/")[0] for it in self._names("*/__init__.py")]
            known += [*self._names("*.wasm"), *bundled]
            meant = f"common.{name}" if f"common.{name}" in bundled else name
            raise listed.mistake(f"There is no module {name}.{suggestion(meant, known)}")
        try:
            return read_code(self.path / found, self._admit)
        except DefinitionError as error:
            raise listed.mistake(str(error)) from None

    def _names(self, pattern: str) -> Iterator[str]:
        return (it.relative_to(self.path).as_posix() for it in sorted(self.path.glob(pattern)))

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._real)

    def _inside(self, listed: Written) -> str:
        name = str(listed.value).replace("\\", "/")
        climbs = ".." in name.split("/") or Path(name).anchor or not Path(name).name
        if climbs or not name.isprintable() or not self._holds(self.path / name):
            raise listed.mistake(f"{name} is not inside the world's folder.")
        return name

    def _admit(self, path: Path) -> None:
        if not self._holds(path):
            raise DefinitionError(f"{path} is a link, and not inside the world's folder.")
        if not path.is_file():  # reading a pipe or a device might never end
            raise DefinitionError(f"{path} is not a file.")
        if path not in self._seen:
            self._seen.add(path)
            length, compiled = path.stat().st_size, path.suffix == ".wasm"
            self._bytes += 0 if compiled else length
            if self._bytes > MAX_BYTES or length > MAX_COMPONENT_BYTES:
                most = MAX_COMPONENT_BYTES if compiled else MAX_BYTES
                raise DefinitionError(f"{path} takes the world past {most // 2**20} MiB.")

"""Reading a world: `world.yaml`, and the content and source files that it names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec.structs import replace

from everwhile.kernel.definition import Definition
from everwhile.kernel.presentation import Atlas, Presentation
from everwhile.kernel.problems import DefinitionError, did_you_mean, nearest
from everwhile.modules.code import BUNDLED, Code, read_code
from everwhile.modules.presentation import check_presentation
from everwhile.sdk.fields import frozen
from everwhile.sdk.manifest import Manifest

WORLDS = Path(__file__).parent.parent / "worlds"
T = TypeVar("T")
_YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Blueprint:
    """What a world's files say. None of its rules has been run."""

    definition: Definition
    codes: Sequence[Code]
    data: Mapping[str, Any]
    vocabulary: Mapping[str, Any]
    folder: Path | None  # an author's; None for a bundled world
    check: Callable[[Sequence[Manifest]], None]  # holds the files to what the modules declare


class _WorldFile(Definition, frozen=True, kw_only=True):
    modules: list[str]
    content: tuple[str, ...] = ()
    settings: dict[str, float] = msgspec.field(default_factory=dict)
    vocabulary: dict[str, Any] = msgspec.field(default_factory=dict)


def bundled_worlds() -> list[str]:
    return sorted(path.parent.name for path in WORLDS.glob("*/world.yaml"))


def common_data() -> dict[str, Any]:
    return _read(WORLDS / "common" / "defaults.yaml")


def read_world(name: str, environment: Mapping[str, str] | None = None) -> Blueprint:
    """`environment` may override the world's settings, as `EVERWHILE_<SETTING>`."""
    own = name not in (names := bundled_worlds())
    folder = Path(name).resolve() if own else WORLDS / name
    folder = folder.parent if folder.is_file() else folder
    if not (folder / "world.yaml").is_file():
        hint = did_you_mean(nearest(name, names)) or f" There is: {', '.join(names)}."
        raise DefinitionError(f"There is no world called {name}.{hint}")
    written = _read(folder / "world.yaml")
    inline = {key: written.pop(key) for key in written.keys() - _WorldFile.__struct_fields__}
    world = msgspec.convert(written, _WorldFile)
    if own:
        usual = _read(WORLDS / "common" / "aliases.yaml")
        world = replace(world, aliases={**usual, **world.aliases})
    world = replace(world, page=_page(folder, world.page))
    data = common_data()
    layers = [*(_read(folder / file) for file in world.content), inline]
    for layer in (*layers, {"settings": world.settings}):
        for key, value in layer.items():
            data[key] = {**data[key], **value} if key in data else value
    for setting in data["settings"]:
        variable = f"EVERWHILE_{setting.upper()}"
        if environment and environment.get(variable):
            data["settings"][setting] = _positive(variable, environment[variable])
    codes = [
        read_code(folder / (it if (folder / it).exists() else f"{it}.py"))
        if own and not it.startswith("common.")
        else Code(BUNDLED + (it if "." in it else f"{name}.{it}"))
        for it in world.modules
    ]
    check = partial(check_presentation, world)
    return Blueprint(world, codes, frozen(data), world.vocabulary, folder if own else None, check)


def _page(folder: Path, page: Presentation) -> Presentation:
    """A page, and its atlas, may each have a file of their own beside `world.yaml`."""
    if (path := folder / "page.yaml").exists():
        page = _declared(path, Presentation)
    if (path := folder / "atlas.yaml").exists():
        page = replace(page, atlas=_declared(path, Atlas))
    return page


def _declared(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.convert(_read(path), shape)
    except msgspec.ValidationError as error:
        raise DefinitionError(f"{path}: {error}.") from None


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return msgspec.convert(yaml.load(file, _YamlLoader), dict[str, Any])
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as error:
        raise DefinitionError(f"Cannot read {path}: {error}") from None


def _positive(variable: str, written: str) -> float:
    try:
        if 0.001 <= (number := float(written)) <= 1e9:
            return number
    except ValueError:
        pass
    raise DefinitionError(f"{variable} must be a number from 0.001 to 1e9, not {written!r}.")

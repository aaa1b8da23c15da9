"""Reading a bundled world: `world.yaml`, the content files that it names, and its modules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec.structs import replace

from everwhile.kernel.definition import Definition
from everwhile.kernel.presentation import Atlas, Presentation
from everwhile.kernel.problems import DefinitionError, did_you_mean, nearest
from everwhile.modules.presentation import check_presentation
from everwhile.sdk import Module
from everwhile.sdk.fields import frozen
from everwhile.sdk.host import Rules

WORLDS = Path(__file__).parent.parent / "worlds"
T = TypeVar("T")
_YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class WorldSource:
    """All that is needed to run a world, apart from its history."""

    definition: Definition
    modules: Sequence[Rules]
    data: Mapping[str, Any]
    vocabulary: Mapping[str, Any]


class _WorldFile(Definition, frozen=True, kw_only=True):
    modules: list[str]
    content: tuple[str, ...] = ()
    settings: dict[str, float] = msgspec.field(default_factory=dict)
    vocabulary: dict[str, Any] = msgspec.field(default_factory=dict)


def bundled_worlds() -> list[str]:
    return sorted(path.parent.name for path in WORLDS.glob("*/world.yaml"))


def common_data() -> dict[str, Any]:
    return _read(WORLDS / "common" / "defaults.yaml")


def load_world(name: str, environment: Mapping[str, str] | None = None) -> WorldSource:
    """`environment` may override the world's settings, as `EVERWHILE_<SETTING>`."""
    if name not in (names := bundled_worlds()):
        hint = did_you_mean(nearest(name, names)) or f" There is: {', '.join(names)}."
        raise DefinitionError(f"There is no world called {name}.{hint}")
    folder = WORLDS / name
    world = _declared(folder / "world.yaml", _WorldFile)
    world = replace(world, page=_page(folder, world.page))
    data = common_data()
    for layer in (*(_read(folder / file) for file in world.content), {"settings": world.settings}):
        for key, value in layer.items():
            data[key] = {**data[key], **value} if key in data else value
    for setting in data["settings"]:
        variable = f"EVERWHILE_{setting.upper()}"
        if environment and environment.get(variable):
            data["settings"][setting] = _positive(variable, environment[variable])
    modules = [_import(module if "." in module else f"{name}.{module}") for module in world.modules]
    check_presentation(world, [module.manifest for module in modules])
    return WorldSource(world, modules, frozen(data), world.vocabulary)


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


def _import(name: str) -> Module:
    """A module is the `Module` that has the same name as its file or package."""
    module = getattr(import_module(f"everwhile.worlds.{name}"), name.rpartition(".")[2], None)
    if not isinstance(module, Module):
        raise DefinitionError(f"{name} does not define a Module of its own name.")
    return module

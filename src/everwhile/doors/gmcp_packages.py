"""A world's `gmcp` declarations, each made into a query and a way to read its answer."""

import math
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from everwhile.kernel.problems import DefinitionError, Problem
from everwhile.kernel.query.plan import MAX_BREADTH, make_plan, parse
from everwhile.kernel.query.roots import BUILT_IN_ROOTS
from everwhile.kernel.world import World
from everwhile.modules.mud_clients import GmcpField, GmcpPackage

_NAME = re.compile(r"[A-Za-z_][\w-]*(\.[A-Za-z_][\w-]*)+", re.ASCII)
_OF_THE_ENTITY = ("id", "kind", "owner", "parent")


class Package:
    def __init__(self, world: World, name: str, declared: GmcpPackage) -> None:
        self.name = name
        self.with_prompt = declared.with_prompt
        self._wire_name = world.registry.wire_name
        self._fields = {
            key: GmcpField(it) if isinstance(it, str) else it for key, it in declared.fields.items()
        }
        select: dict[str, list[str]] = {}
        relations = {}
        for key, field in self._fields.items():
            component, _, column = field.path.rpartition(".")
            if bool(field.path) == (field.value is not None):
                raise DefinitionError(f"The GMCP field {key} of {name} needs `path` or `value`.")
            if component:
                select.setdefault(self._wire_name(component), []).append(column)
            elif column and column not in _OF_THE_ENTITY:
                relations[column] = {"select": {}, "page": {"size": MAX_BREADTH}}
        asked = {"root": declared.root, "select": select, "relations": relations}
        self.query = parse({**asked, "timed": "curve", "commands": False})
        make_plan(world, self.query)

    def body(self, node: Mapping[str, Any]) -> dict[str, Any]:
        """What the viewer may not see is left out."""
        shown = {key: _shown(self._read(node, it), it) for key, it in self._fields.items()}
        return {key: value for key, value in shown.items() if value is not None}

    def _read(self, node: Mapping[str, Any], field: GmcpField) -> Any:
        component, _, column = field.path.rpartition(".")
        if component:
            return node["components"].get(self._wire_name(component), {}).get(column)
        if not column or column in _OF_THE_ENTITY:
            return node.get(column, field.value)
        related = node["relations"][column]
        if not isinstance(related, list):
            return related and related["id"]
        return {it.get("via", str(it["id"])): it["id"] for it in related}


def _shown(value: Any, field: GmcpField) -> Any:
    if isinstance(value, dict) and "waterline" in value and "curve" in value:
        if field.show == "curve":
            return {key: it for key, it in value.items() if key != "value" or value["paused"]}
        value = value["value"]
    if isinstance(value, float) and field.show in ("floor", "ceiling"):
        return math.floor(value) if field.show == "floor" else math.ceil(value)
    if isinstance(value, dict) and field.rename:
        free = {old: new for old, new in field.rename.items() if new not in value}
        return {free.get(key, key): it for key, it in value.items()}
    return value


def declared_packages(world: World, declarations: Mapping[str, Any]) -> list[Package]:
    packages = []
    for name, written in declarations.items():
        try:
            declared = msgspec.convert(written, GmcpPackage)
            if not _NAME.fullmatch(name):
                raise DefinitionError(f"A GMCP package is named like Char.Vitals, not {name}.")
            if declared.root not in (*BUILT_IN_ROOTS, *world.definition.roots):
                raise DefinitionError(f"The GMCP package {name} has an unknown root.")
            registry = world.registry
            if not declared.needs or registry.wire_name(declared.needs) in registry.schemas:
                packages.append(Package(world, name, declared))
        except (msgspec.ValidationError, Problem) as error:
            raise DefinitionError(f"The GMCP package {name}: {error}") from None
    return packages

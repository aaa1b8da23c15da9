"""A world's files held to what its modules declare, and sorted into definition and data."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import field
from msgspec.structs import replace

from everwhile.clear import Vocabulary, VocabularyError
from everwhile.kernel.definition import Definition, Relation
from everwhile.modules.code import Code
from everwhile.modules.mud_clients import ForMudClients
from everwhile.modules.overrides import check_overrides, prose_of, with_environment
from everwhile.modules.presentation import check_presentation
from everwhile.modules.proofreading import Proofreader, converted
from everwhile.modules.references import (
    check_gmcp,
    check_queries,
    check_verb_help,
    checked_aliases,
    declared_fields,
    declared_verbs,
)
from everwhile.modules.sandbox.vetting import TOO_SLOW_TOGETHER, are_quick_together, is_quick
from everwhile.modules.shapes import combined, components_shape, struct_shape
from everwhile.modules.vocabulary_files import base_layer
from everwhile.modules.yaml_files import Written
from everwhile.sdk.fields import frozen
from everwhile.sdk.manifest import Manifest

_QUOTED = re.compile(r"""(?<=["'])[^"'\n]{1,200}(?=["'])""")
_NOT_DATA = (
    "extends",
    "modules",
    "content",
    "languages",
    "vocabulary",
    *Definition.__struct_fields__,
)
_ALSO_DATA = ("residents",)


class _EngineKeys(Definition, frozen=True, kw_only=True):
    extends: str = ""
    modules: tuple[str, ...] = ()
    content: tuple[str, ...] = ()
    languages: dict[str, tuple[str, ...]] = field(default_factory=dict)
    vocabulary: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, float] = field(default_factory=dict)
    prose: dict[str, Any] = field(default_factory=dict)


ENGINE_SHAPE = combined([struct_shape(_EngineKeys), struct_shape(ForMudClients)])


class Contents(NamedTuple):
    definition: Definition
    data: Mapping[str, Any]
    vocabulary: Mapping[str, Any]


@dataclass(frozen=True)
class Draft:
    """All of a world's files as one document, which has yet to meet its modules."""

    root: Written
    inherited: Written  # the defaults, and the world that it extends
    usual_aliases: Mapping[str, str]
    environment: Mapping[str, str]
    usual_relations: Mapping[str, Relation]

    def proofread(
        self,
        manifests: Sequence[Manifest],
        own: Sequence[Manifest],
        is_authors: Callable[[str], bool],
    ) -> Contents:
        root = self.root
        shape = combined([ENGINE_SHAPE, *(it for module in manifests for it in module.content)])
        document = Proofreader(root, is_authors, components_shape(own)).read(shape)
        check_overrides(root, self.inherited, is_authors)
        declared = {key: document[key] for key in Definition.__struct_fields__ if key in document}
        world = converted(root, declared, Definition)
        check_queries(root, world, manifests)
        check_verb_help(root, world, manifests)
        check_gmcp(root, converted(root, document, ForMudClients).gmcp, world, manifests)
        check_presentation(root, world, manifests)
        _check_vocabulary(root.at("vocabulary"), vocabulary := document.get("vocabulary", {}))
        verbs = declared_verbs(manifests)
        aliases = checked_aliases(root, world.aliases, self.usual_aliases, verbs)
        fields, usual = declared_fields(manifests), self.usual_relations.items()
        relations = {name: it for name, it in usual if f"{it.component}.{it.field}" in fields}
        world = replace(world, relations=relations | world.relations)
        data = {
            key: it for key, it in document.items() if key not in _NOT_DATA or key in _ALSO_DATA
        }
        data["name"] = world.name
        data["prose"] = prose_of(root)
        data["settings"] = with_environment(data["settings"], self.environment)
        return Contents(replace(world, aliases=aliases), frozen(data), vocabulary)


def quoted_in(codes: Collection[Code]) -> set[str]:
    """The keys that rules may read without declaring them. Their source is never parsed here."""
    return {it for code in codes for text in code.files.values() for it in _QUOTED.findall(text)}


def _check_vocabulary(at: Written, layer: Mapping[str, Any]) -> None:
    try:
        Vocabulary(base_layer(), layer)
    except VocabularyError as error:
        path = re.findall(r"[^.\[\]]+", str(error).partition(":")[0])
        steps = [int(it) if it.isdecimal() else it for it in path]
        raise at.at(*steps).mistake(f"In the vocabulary, {error}.") from None
    for pattern in at.at("ask_patterns").items:
        if not is_quick(str(pattern.value)):
            raise pattern.mistake("That could take too long to match: use at most three repeats.")
    if not are_quick_together(layer.get("ask_patterns") or ()):
        raise at.at("ask_patterns").mistake(f"These {TOO_SLOW_TOGETHER}.")

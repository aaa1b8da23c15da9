"""The names in a world's files that must be those of verbs, fields and other modules."""

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase

from everwhile.kernel.definition import Definition
from everwhile.kernel.query.roots import BUILT_IN_ROOTS
from everwhile.kernel.registry import ENGINE_VERBS
from everwhile.modules.mud_clients import GmcpPackage
from everwhile.modules.suggestions import suggestion
from everwhile.modules.yaml_files import Written
from everwhile.sdk.manifest import FieldSpec, Manifest

COMMON = "common."


def declared_verbs(manifests: Sequence[Manifest]) -> list[str]:
    return sorted({it.verb for module in manifests for it in module.commands} | {*ENGINE_VERBS})


def declared_fields(manifests: Sequence[Manifest]) -> dict[str, FieldSpec]:
    return {
        f"{component.name.rpartition('.')[2]}.{field.name}": field
        for manifest in manifests
        for component in manifest.components
        for field in component.fields
    }


def require(at: Written, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise at.mistake(f"There is no {what} {name}.{suggestion(name, known)}")


def check_queries(root: Written, world: Definition, manifests: Sequence[Manifest]) -> None:
    fields = declared_fields(manifests)
    for name, relation in world.relations.items():
        field = f"{relation.component.rpartition('.')[2]}.{relation.field}"
        require(root.at("relations", name), "field", field, fields)
        if relation.verb:
            verbs = declared_verbs(manifests)
            require(root.at("relations", name, "verb"), "verb", relation.verb, verbs)
    indexed = [name for name, it in fields.items() if it.indexed and it.visibility == "public"]
    for name, start in world.roots.items():
        at = root.at("roots", name)
        if (start.index is None) == (start.child is None):
            raise at.mistake(f"The root {name} needs either index or child.")
        if start.index is not None:
            require(at.at("index"), "public, indexed field", start.index, indexed)


def check_verb_help(root: Written, world: Definition, manifests: Sequence[Manifest]) -> None:
    commands = {it.verb: it for module in manifests for it in module.commands}
    for verb, wording in world.verb_help.items():
        at = root.at("verb_help", verb)
        require(at, "verb", verb, declared_verbs(manifests))
        for param in wording.params if verb in commands else ():
            known = [it.name for it in commands[verb].params]
            require(at.at("params", param), "parameter", param, known)


def check_gmcp(
    root: Written,
    packages: Mapping[str, GmcpPackage],
    world: Definition,
    manifests: Sequence[Manifest],
) -> None:
    fields = declared_fields(manifests)
    components = {it.partition(".")[0] for it in fields}
    for name, package in packages.items():
        if package.needs and package.needs not in components:
            continue
        at = root.at("gmcp", name)
        require(at.at("root"), "root", package.root, [*BUILT_IN_ROOTS, *world.roots])
        for key, field in package.fields.items():
            path = field if isinstance(field, str) else field.path
            if "." in path:
                require(at.at("fields", key), "field", ".".join(path.split(".")[-2:]), fields)


def checked_aliases(
    root: Written, own: Mapping[str, str], usual: Mapping[str, str], verbs: Collection[str]
) -> dict[str, str]:
    """The world's own, and those of the usual ones that it has the verb for and has not removed."""
    for word, meaning in own.items():
        at = root.at("aliases", word)
        if word.split() != [word]:
            raise at.mistake(f"An alias is one word, not {word!r}.")
        if meaning:
            require(at, "verb", meaning.partition(" ")[0], verbs)
    fitting = {
        word: meaning
        for word, meaning in usual.items()
        if meaning.partition(" ")[0] in verbs and word not in verbs
    }
    aliases = fitting | {word.lower(): meaning for word, meaning in own.items()}
    return {word: meaning for word, meaning in aliases.items() if meaning}


def check_needs(
    listed: Sequence[tuple[Written, Manifest]], loaded: Sequence[Manifest], common: Collection[str]
) -> None:
    """A module that uses a common module's components needs it. A common one needs it earlier."""
    order = [it.name for it in loaded]
    for at, manifest in listed:
        if order.count(manifest.name) > 1 and at is not _first(listed, manifest.name, order):
            raise at.mistake(f"The world already has a module called {manifest.name}.")
        _check_parameters(at, manifest)
        used = [*manifest.reads, *manifest.writes, *(it.name for it in manifest.components)]
        for needed in dict.fromkeys(it.partition(".")[0] for it in used):
            if COMMON + needed not in common or needed == manifest.name:
                continue
            early = order[: order.index(manifest.name)]
            if needed not in (early if at.value in common else order):
                raise at.mistake(f"{at.value} needs {COMMON}{needed}: list that before it.")


def _check_parameters(at: Written, manifest: Manifest) -> None:
    """A verb that takes a component which its module cannot read would fail on every use."""
    readable = (f"{manifest.name}.*", *manifest.reads, *manifest.writes)
    for command in manifest.commands:
        for needed in (it.component for it in command.params if it.component):
            if not any(fnmatchcase(needed, it) for it in readable):
                reads = ", ".join(f'"{it}"' for it in (*manifest.reads, needed))
                raise at.mistake(
                    f"The verb {command.verb} takes a {needed}, which its module may not read. "
                    f'Write Module("{manifest.name}", reads=[{reads}]).'
                )


def _first(
    listed: Sequence[tuple[Written, Manifest]], name: str, order: list[str]
) -> Written | None:
    """Where a repeated name is first listed, unless it comes from the world that is extended."""
    places = [at for at, manifest in listed if manifest.name == name]
    return places[0] if len(places) == order.count(name) else None

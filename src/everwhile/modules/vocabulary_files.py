"""Reading CLEAR vocabularies from YAML and JSON files, as layers for `clear.Vocabulary`."""

import json
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from everwhile.clear import BASE_VOCABULARY_FILE, VocabularyError

# The C loader is ten times as fast, and is missing only where PyYAML was built without libyaml.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def base_layer() -> dict[str, Any]:
    """Everwhile's base vocabulary. Every caller gets the same mapping: do not change it."""
    text = resources.files("everwhile.clear").joinpath(BASE_VOCABULARY_FILE).read_text("utf-8")
    layer: dict[str, Any] = yaml.load(text, _LOADER)
    return layer


def read_layers(path: Path) -> list[dict[str, Any]]:
    """A vocabulary file and the files it extends, oldest ancestor first."""
    chain: list[Path] = []
    layers: list[dict[str, Any]] = []
    while True:
        layer = _read(path, f"{path} (which {chain[-1]} extends)" if chain else str(path))
        if any(path.samefile(earlier) for earlier in chain):
            circle = " -> ".join(map(str, [*chain, path]))
            raise VocabularyError(f"{chain[-1]}: extends goes in a circle: {circle}")
        chain.append(path)
        layers.append(layer)
        parent = layer.pop("extends", None)
        if parent is None:
            return layers[::-1]
        if not isinstance(parent, str):
            raise VocabularyError(f"{path}: extends: expected one file name, got {parent!r}")
        path = path.parent / parent


def _read(path: Path, name: str) -> dict[str, Any]:
    try:
        layer = _parse(path.read_text("utf-8-sig"), path.suffix.lower())
    except OSError as error:
        raise VocabularyError(f"{name}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise VocabularyError(f"{name}: not UTF-8 text; save it as UTF-8") from error
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise VocabularyError(f"{name}: cannot be read: {error}") from error
    if isinstance(layer, dict) and layer.keys() == {"name", "vocabulary"}:
        layer = layer["vocabulary"]  # The saved body of GET /v0/vocabulary.
    if layer is None:
        return {}
    if not isinstance(layer, dict):
        raise VocabularyError(f"{name}: expected a mapping of keys, got {layer!r:.60}")
    return layer


def _parse(text: str, suffix: str) -> object:
    # YAML reads nearly all JSON, but not its surrogate pairs.
    return json.loads(text) if suffix == ".json" else yaml.load(text, _LOADER)

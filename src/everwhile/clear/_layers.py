"""Merging vocabulary layers over the defaults, and refusing what the rules could not use."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from everwhile.clear._text import TYPES


class VocabularyError(ValueError):
    """A vocabulary cannot be used. The message names the key or file, and the cause."""


_WORD_LISTS = (
    "adjectival_participles",
    "ask_patterns",
    "common_verbs",
    "connectors",
    "directive_markers",
    "hedges",
    "identifier_words",
    "irregular_participles",
    "relative_time",
    "running_periods",
    "soft_obligations",
    "units",
    "vague_intensifiers",
    "vague_verbs",
)
_DEFAULTS: dict[str, Any] = {
    "mode": "org",
    "statement_types": list(TYPES),
    "modals": ["MUST", "MUST NOT", "SHOULD", "SHOULD NOT", "MAY"],
    "intents": ["INFORM", "REQUEST", "PROPOSE", "REPORT", "QUERY"],
    "confidence_levels": ["HIGH", "MEDIUM", "LOW"],
    "limits": {
        "max_statement_words": 25,
        "max_instruction_words": 20,
        "max_quote_words": 100,
        "max_statements": 40,
        "max_message_bytes": 16384,
    },
    "settings": {
        "allow_urls": True,
        "quote_requires_source": False,
        "ask_patterns_required": False,
        "prose_score_cap": 40,
        "extended_text": False,
    },
    "intent_rules": {},
    "approved_synonyms": {},
    "approved_acronyms": {},
    "ambiguous_acronyms": {},
    "glossary": {},
    "approved_verbs": [],
    **{key: [] for key in _WORD_LISTS},
}
_DEEPEST = 32  # A YAML anchor can hold itself.
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_KIND_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a mapping",
}


def merge(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The defaults with each layer applied in turn. It shares nothing with the layers."""
    data: dict[str, Any] = _copy(_DEFAULTS, "")
    for layer in layers:
        data = _apply(data, _expect(_copy(layer, ""), dict, "a vocabulary"))
    data.pop("extends", None)
    for key, default in _DEFAULTS.items():
        if data[key] is None and not isinstance(default, str):  # YAML's `key:` with nothing after
            data[key] = type(default)()
    for key in ("limits", "settings"):
        data[key] = _DEFAULTS[key] | _expect(data[key], dict, key)
    _validate(data)
    return data


def _apply(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _apply(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        for item in new:
            if item not in old:
                old.append(item)
        return old
    return new


def _copy(value: Any, path: str, depth: int = 0) -> Any:
    """A deep copy made of what JSON can hold."""
    if isinstance(value, str):
        if _SURROGATE.search(value):
            raise VocabularyError(f"{path}: {value!a} holds half of a surrogate pair")
        return value
    if depth > _DEEPEST:
        raise VocabularyError(f"{path}: nested too deeply")
    if isinstance(value, Mapping):
        copied = {}
        for key, item in value.items():
            where = f"a key of {path or 'the vocabulary'}"
            name = _copy(_expect(key, str, where), where)
            copied[name] = _copy(item, f"{path}.{name}" if path else name, depth + 1)
        return copied
    if isinstance(value, list | tuple):
        return [_copy(item, f"{path}[{at}]", depth + 1) for at, item in enumerate(value)]
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    raise VocabularyError(f"{path}: JSON cannot hold {value!r}; put it in quotes")


def _expect(value: Any, kind: type, path: str) -> Any:
    if isinstance(value, kind) and (kind is bool or not isinstance(value, bool)):
        return value
    hint = ""
    if kind is str and isinstance(value, bool):
        hint = " (YAML reads a bare on, off, yes or no as a boolean: put it in quotes)"
    elif kind is str and isinstance(value, int | float):
        hint = " (put it in quotes)"
    raise VocabularyError(f"{path}: expected {_KIND_NAMES[kind]}, got {value!r:.60}{hint}")


def _optional(holder: dict[str, Any], key: str, kind: type, path: str) -> Any:
    value = holder.get(key)
    return kind() if value is None else _expect(value, kind, f"{path}.{key}" if path else key)


def _word(value: Any, path: str) -> None:
    if not _expect(value, str, path).strip():
        raise VocabularyError(f"{path}: an entry cannot be blank")


def _words(values: Any, path: str) -> None:
    for at, value in enumerate(_expect(values, list, path)):
        _word(value, f"{path}[{at}]")


def _entries(data: dict[str, Any], key: str) -> Iterable[tuple[str, Any]]:
    """The path and the value of each entry of a mapping, leaving out those with no value."""
    for name, value in _expect(data[key], dict, key).items():
        _word(name, f"a key of {key}")
        if value is not None:
            yield f"{key}.{name}", value


def _validate(data: dict[str, Any]) -> None:
    if data["mode"] not in ("org", "game"):
        raise VocabularyError(f"mode: expected org or game, got {data['mode']!r:.60}")
    _optional(data, "world", str, "")
    for key in (*_WORD_LISTS, "intents", "confidence_levels"):
        _words(data[key], key)
    for section in ("limits", "settings"):
        for key, default in _DEFAULTS[section].items():
            if _expect(data[section][key], type(default), f"{section}.{key}") < 0:
                raise VocabularyError(f"{section}.{key}: cannot be negative")
    for path, rule in _entries(data, "intent_rules"):
        for key in ("requires", "forbids"):
            _words(_optional(_expect(rule, dict, path), key, list, path), f"{path}.{key}")
    for key in ("approved_synonyms", "approved_acronyms"):
        for path, text in _entries(data, key):
            _expect(text, str, path)
    for path, meanings in _entries(data, "ambiguous_acronyms"):
        _words(meanings, path)
    for path, term in _entries(data, "glossary"):
        _words(_optional(_expect(term, dict, path), "aliases", list, path), f"{path}.aliases")
    if isinstance(data["approved_verbs"], dict):
        for path, signature in _entries(data, "approved_verbs"):
            params = _optional(_expect(signature, dict, path), "params", list, path)
            for at, param in enumerate(params):
                _validate_param(param, f"{path}.params[{at}]")
    else:
        _words(data["approved_verbs"], "approved_verbs")


def _validate_param(param: Any, path: str) -> None:
    _expect(param, dict, path)
    for key, kind in (("name", str), ("type", str), ("required", bool)):
        _optional(param, key, kind, path)
    for at, value in enumerate(_optional(param, "values", list, path)):
        _expect(value, str, f"{path}.values[{at}]")

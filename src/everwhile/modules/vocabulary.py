"""A world's CLEAR vocabulary: the base, the world's own words, and what its registry declares."""

from collections.abc import Mapping
from typing import Any

from everwhile.clear import Vocabulary
from everwhile.kernel.registry import Registry
from everwhile.modules.vocabulary_files import base_layer
from everwhile.sdk.manifest import ParamSpec

MAX_MESSAGE_BYTES = 8192
MAX_STATEMENTS = 40
_EVERY_WORLD = {
    "mode": "game",
    "limits": {"max_statements": MAX_STATEMENTS, "max_message_bytes": MAX_MESSAGE_BYTES},
    "settings": {
        "allow_urls": False,
        "quote_requires_source": True,
        "ask_patterns_required": True,
    },
}
_FIXED = {"settings": {"extended_text": True}}  # speech and the cost of questions depend on it


def world_vocabulary(registry: Registry, own: Mapping[str, Any]) -> Vocabulary:
    generated = {
        "world": registry.prefix,
        "approved_verbs": {
            verb: {"params": [signature(param) for param in command.spec.params]}
            for verb, command in sorted(registry.commands.items())
        },
        "ask_patterns": [pattern.pattern for pattern, _ in registry.questions],
    }
    return Vocabulary(base_layer(), _EVERY_WORLD, generated, own, _FIXED)


def signature(param: ParamSpec) -> dict[str, Any]:
    values = {"values": list(param.values)} if param.values else {}
    return {"name": param.name, "type": param.type, "required": param.required, **values}

"""The outcome of a change of rules, for an operator to read."""

from collections.abc import Mapping
from typing import Any

SHORT_HASH = 12


def in_words(outcome: Mapping[str, Any]) -> str:
    lines = [*map(_line, outcome["changes"])]
    lines += ["Updated the world's content."] * outcome["content_changed"]
    lines += [f"  + {it}" for it in outcome["granted"]]
    paused = f"The world paused for {outcome['pause_ms']:.1f} ms."
    if lines:
        return "\n".join([*lines, paused])
    if apart := ", ".join(outcome["apart_from_files"]):
        advice = "A file applies again when it is edited, loaded or swapped."
        return f"Nothing has changed. An admin's choice stands over the file of {apart}. {advice}"
    return "The world already runs exactly that."


def _line(change: Mapping[str, Any]) -> str:
    name, new, old = change["module"], change["hash"], change["previous"]
    if new is None:
        return f"Unloaded {name}. What it stored is kept."
    if old is None:
        return f"Loaded {name} {new[:SHORT_HASH]}."
    versions = f"{old[:SHORT_HASH]} -> {new[:SHORT_HASH]}"
    return f"Swapped {name} {versions}. To go back: everwhile module revert {name}"

"""The few events that someone outside the world would like to hear of, each as a sentence."""

from collections.abc import Callable
from string import Template
from typing import Any

from everwhile.kernel.definition import Definition
from everwhile.kernel.events import Event
from everwhile.sdk.curves import DAY

_AGENT_DOORS = {"gate": "the gate", "mcp": "MCP"}


def notice(definition: Definition, event: Event, escape: Callable[[str], str]) -> str | None:
    """For an arrival or a public event. `escape` is applied to all that players wrote."""
    if event.kind == "citizen.arrived":
        return _arrival(event.payload, escape(event.payload["actor"]))
    world, _, name = event.kind.partition(".")
    if world != definition.name or name not in definition.notices or event.audience is not None:
        return None
    blanks = {key: escape(str(it)) for key, it in event.payload.items() if it is not None}
    for template in map(Template, definition.notices[name]):
        if blanks.keys() >= set(template.get_identifiers()):
            return template.safe_substitute(blanks)
    return None


def _arrival(arrival: dict[str, Any], name: str) -> str | None:
    door = _AGENT_DOORS.get(arrival["origin"])
    through = f", through {door}" if door else ""
    if arrival["fresh"]:
        return f"{name} has arrived for the first time{through}."
    if (days := int(arrival["away_ms"] // DAY)) >= 1:
        return f"{name} is back after {'a day' if days == 1 else f'{days} days'}{through}."
    return f"{name} has arrived{through}." if door else None

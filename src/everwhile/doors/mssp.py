"""MSSP: what a server tells the crawlers of MUD listings."""

import re
from collections.abc import Mapping
from importlib.metadata import version

from everwhile.driver.running import RunningWorld
from everwhile.kernel.visibility import Viewer
from everwhile.sdk.curves import SECOND

Status = Mapping[str, list[str]]
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Listing:
    def __init__(
        self,
        running: RunningWorld,
        declared: Mapping[str, str | int | list[str | int]],
        ports: Mapping[str, int],
    ) -> None:
        self._running = running
        definition = running.world.definition
        variables: dict[str, str | int | list[str | int]] = {
            "NAME": definition.title or definition.name,
            "CODEBASE": f"Everwhile {version('everwhile')}",
            "FAMILY": "Custom",
            "CHARSET": ["ASCII", "ISO-8859-1", "UTF-8"],  # the last is the default
            **dict.fromkeys(("ANSI", "UTF-8", "GMCP"), 1),
            **ports,
            **declared,
            "UPTIME": running.stage.started // SECOND,
        }
        self._fixed = {
            _clean(name): [_clean(it) for it in (value if isinstance(value, list) else [value])]
            for name, value in variables.items()
        }

    def status(self) -> Status:
        """It counts those present, by any door, whom a stranger may see."""
        world, stranger = self._running.world, Viewer(None)
        roster = world.state.roster
        bodies = (roster.citizens[name].body for here in roster.present.values() for name in here)
        players = sum(world.sight.sees(stranger, body) for body in bodies)
        return {**self._fixed, "PLAYERS": [str(players)]}


def _clean(value: str | int) -> str:
    return _CONTROLS.sub(" ", str(value))


def as_subnegotiation(status: Status) -> bytes:
    return "".join("\x01" + "\x02".join([name, *it]) for name, it in status.items()).encode()


def as_text(status: Status) -> str:
    rows = ["\t".join([name, *values]) for name, values in status.items()]
    return "\n".join(["", "MSSP-REPLY-START", *rows, "MSSP-REPLY-END"])

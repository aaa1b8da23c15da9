"""Disremembered in rehearsal, with the few moves that most tests begin with."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from everwhile import clear
from everwhile.driver.gate import Caller
from everwhile.kernel.visibility import Viewer
from everwhile.modules.loader import WorldSource, load_world
from everwhile.testing import Player, Rehearsal
from tests.disremembered.twins import twinned

PREFIX = "disremembered."
ADMIN = Viewer("overseer", admin=True)


@cache
def source(half_life: str = "", away_after: str = "") -> WorldSource:
    settings = {
        "EVERWHILE_ACTIVE_HALF_LIFE_SECONDS": half_life,
        "EVERWHILE_AWAY_AFTER_SECONDS": away_after,
    }
    world = load_world("disremembered", settings)
    return replace(world, modules=twinned(world.modules))


class City(Rehearsal):
    def __init__(self, seed: object = "city", half_life: str = "", away_after: str = "") -> None:
        super().__init__(source(half_life, away_after), seed=str(seed))

    def admin(self, name: str = "ada") -> Player:
        return self.join(name, admin=True)

    def earn(self, player: Player, size: float, vividity: float = 0, source: str = "wisp") -> int:
        """Give anyone a chunk, by making them an admin for one command."""
        as_admin = Player(self, Caller(player.name, "text", admin=True))
        chunk: int = as_admin.do(f"earn {source} {size} {vividity}")["chunk"]
        return chunk

    def logged(self, kind: str, after: int = 0) -> list[dict[str, Any]]:
        """The payloads of one kind of event, with or without the game's prefix."""
        return [it.payload for it in self.log.read(after) if it.kind in (kind, PREFIX + kind)]

    def pending(self, job: str) -> int:
        return sum(it.kind == PREFIX + job for it in self.world.state.jobs.pending.values())

    def creatures(self, room: str) -> list[dict[str, Any]]:
        query = {"root": {"room": room}, "relations": {"contents": {"kinds": ["creature"]}}}
        found = self.stage.observe(ADMIN, query)[0]["root"]["relations"]["contents"]
        return [{"id": it["id"], **part(it, "creature")} for it in found]


def part(node: dict[str, Any], component: str) -> dict[str, Any]:
    fields: dict[str, Any] = node["components"][PREFIX + component]
    return fields


def seen(player: Player, root: Any, component: str, **query: Any) -> dict[str, Any]:
    """One component of `self`, `here` or an entity, as a player observes it."""
    root = {"entity": root} if isinstance(root, int) else root
    return part(player.observe({"root": root, **query}), component)


def curve(player: Player, chunk: int) -> Any:
    return seen(player, chunk, "chunk", timed="curve")["value"]["curve"]


def body(player: Player) -> dict[str, Any]:
    return seen(player, "self", "body")


def walk(player: Player, exits: str) -> dict[str, Any]:
    return [player.do(f"travel {way}") for way in exits.split()][-1]


def refusal(player: Player, line: str, reason: str = "precondition") -> str:
    answer = player.type(line)
    assert not answer.ok, answer.prose
    assert answer.detail is not None, answer.prose
    assert answer.detail["reason"] == reason, answer.prose
    return answer.prose


def mentions(lines: Sequence[str], words: str) -> bool:
    return any(words in line for line in lines)


def quotes(city: City, player: Player, line: str = "time") -> list[tuple[str, str]]:
    """The source and text of each QUOTE in the REPORT that an agent gets next."""
    agent = Player(city, Caller(player.name, "http"))
    checked = clear.check(agent.type(line).reply, city.stage.vocabulary)
    assert checked.verdict == "PASS"
    quoted = [it for it in checked.message.statements if it.type == "QUOTE"]
    return [(it.sources[0], clear.unescape(it.body)) for it in quoted]


def hide(city: City, player: Player) -> None:
    city.world.changes.hide(city.world.state.roster.citizens[player.name].body, True)
    city.stage.commit()

"""Chunks of experience: in the window they count and fade fast; in the palace, neither."""

from math import fsum
from typing import Annotated, Any, Literal

from everwhile.sdk import (
    SECOND,
    Component,
    Curve,
    Entity,
    Find,
    Module,
    Payload,
    Reply,
    Timed,
    Turn,
    account_clock,
    exponential,
    owner_only,
    power_law,
    written_id,
)
from everwhile.worlds.common.wording import tidy

memory = Module("memory", writes=["world.entities", "world.clocks"], listens=["citizen.arrived"])

Tier = Literal["active", "palace"]
HOLDER: dict[Tier, str] = {"active": "window", "palace": "palace"}
PALACE_SLOWDOWN = 5
BARE_ATTACK, LEVELS_PER_ATTACK = 3, 10
MAX_EARNED, MAX_SOURCE = 100_000, 40
CHUNKS_SHOWN = 50


@memory.component
class Chunk(Component):
    value: Timed = owner_only()
    size: float = owner_only()
    vividity: float = owner_only()
    source: str
    tier: Tier


def label(chunk: Chunk) -> str:
    return f"chunk-{chunk.entity.id} ({chunk.source})"


def chunks_of(holder: Entity, tier: Tier = "active") -> list[Chunk]:
    return [chunk for inner in holder.contents(HOLDER[tier]) for chunk in inner.holding(Chunk)]


def level_of(holder: Entity) -> float:
    return fsum(chunk.value.now for chunk in chunks_of(holder))


def attack_at(level: float) -> int:
    return BARE_ATTACK + int(level // LEVELS_PER_ATTACK)


def on_pto(turn: Turn, citizen: Entity) -> bool:
    return turn.clock(account_clock(citizen.name)).paused


def _curve(turn: Turn, tier: Tier, vividity: float) -> Curve:
    lasts = turn.data["settings"]["active_half_life_seconds"] * SECOND * (1 + 2 * vividity)
    if tier == "active":
        return exponential(half_life=round(lasts))
    return power_law(scale=round(PALACE_SLOWDOWN * lasts))


def _keep(turn: Turn, holder: Entity, chunk: Chunk, tier: Tier = "active") -> Chunk:
    shelves = holder.contents(HOLDER[tier]) or [turn.create(HOLDER[tier], inside=holder)]
    return turn.create("chunk", chunk, inside=shelves[0], owner=holder.owner)[Chunk]


def grant(turn: Turn, citizen: Entity, source: str, size: float, vividity: float) -> Chunk:
    value = Timed(size, _curve(turn, "active", vividity), floor=0)
    chunk = Chunk(value=value, size=size, vividity=vividity, source=source, tier="active")
    return _keep(turn, citizen, chunk)


def hand_over(turn: Turn, old: Chunk, to: Entity, tier: Tier = "active") -> Chunk:
    """Put a chunk in another's window or palace. It takes a new id, and keeps its curve."""
    new = Chunk(value=old.value, size=old.size, vividity=old.vividity, source=old.source, tier=tier)
    old.entity.remove()
    return _keep(turn, to, new, tier)


def _own_chunk(turn: Turn, words: str, _: object) -> Chunk:
    entity = turn.entity(written_id(words.replace(" ", "-")))
    chunk = entity.get(Chunk) if entity else None
    if entity is None or chunk is None or entity.owner != turn.actor.name:
        raise turn.refusal("no_such_chunk", chunk=words)
    return chunk


OwnChunk = Annotated[Chunk, Find(_own_chunk)]


@memory.on("citizen.arrived")
def furnish(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        for kind in HOLDER.values():
            turn.create(kind, inside=turn.actor, owner=turn.actor.name)


def _inventory(turn: Turn, tier: Tier) -> tuple[list[dict[str, Any]], list[str]]:
    held: list[dict[str, Any]] = [
        {
            "id": chunk.entity.id,
            "source": chunk.source,
            "tier": tier,
            "size": chunk.size,
            "vividity": chunk.vividity,
            "value": chunk.value.now,
        }
        for chunk in chunks_of(turn.actor, tier)
    ]
    strongest = sorted(held, key=lambda chunk: -chunk["value"])[:CHUNKS_SHOWN]
    lines = [turn.prose("chunk_line", **chunk) for chunk in strongest]
    if len(held) > CHUNKS_SHOWN:
        lines.append(turn.prose("fainter_chunks", count=len(held) - CHUNKS_SHOWN))
    return held, lines


def _first_page(root: str) -> dict[str, Any]:
    return {"root": root, "relations": {"contents": {"page": {}}}}


@memory.command(public=True)
def chunks(turn: Turn) -> Reply:
    """See your level and the chunks that make it. Your level is what is left of them, added up.

    Example: chunks
    """
    held, lines = _inventory(turn, "active")
    level = fsum(chunk["value"] for chunk in held)
    result = {"level": level, "attack": attack_at(level), "chunks": held}
    heading = turn.prose("window" if held else "window_empty", **result)
    return Reply("\n".join([heading, *lines]), result, _first_page("window"))


@memory.command(public=True)
def palace(turn: Turn) -> Reply:
    """See the chunks that you have shelved.

    Example: palace
    """
    held, lines = _inventory(turn, "palace")
    heading = turn.prose("palace" if held else "palace_empty")
    return Reply("\n".join([heading, *lines]), {"chunks": held}, _first_page("palace"))


def _move(turn: Turn, chunk: Chunk, tier: Tier) -> Reply:
    if chunk.tier == tier:
        raise turn.refusal(f"already_{tier}", chunk=label(chunk))
    chunk.value.follow(_curve(turn, tier, chunk.vividity))
    chunk.tier = tier
    chunk.entity.move_to(turn.actor.contents(HOLDER[tier])[0])
    summary = turn.prose(f"moved_{tier}", chunk=label(chunk), value=chunk.value.now)
    return Reply(summary, {"chunk": chunk.entity.id, "value": chunk.value.now})


@memory.command(public=True)
def shelve(turn: Turn, chunk: OwnChunk) -> Reply:
    """Move a chunk to your palace. It fades slowly there, and adds nothing to your level.

    chunk: One in your window, as chunk-12 or 12.
    Example: shelve chunk-12
    """
    return _move(turn, chunk, "palace")


@memory.command(public=True)
def reminisce(turn: Turn, chunk: OwnChunk) -> Reply:
    """Bring a chunk back to your window. What has faded stays lost.

    chunk: One in your palace, as chunk-12 or 12.
    Example: reminisce chunk-12
    """
    return _move(turn, chunk, "active")


def _stop_clock(turn: Turn, paused: bool) -> Reply:
    clock, word = turn.clock(account_clock(turn.actor.name)), "pto" if paused else "resume"
    if clock.paused == paused:
        raise turn.refusal(f"{word}_again")
    clock.paused = paused
    return Reply(turn.prose(word), {"paused": paused})


@memory.command(public=True)
def pto(turn: Turn) -> Reply:
    """Take time off. Nothing of yours fades or heals, and you can neither fight nor be ambushed.

    Example: pto
    """
    return _stop_clock(turn, True)


@memory.command(public=True)
def resume(turn: Turn) -> Reply:
    """End your time off.

    Example: resume
    """
    return _stop_clock(turn, False)


@memory.command(allowed=["admin"])
def earn(turn: Turn, source: str, size: float, vividity: float = 0) -> Reply:
    """Put a new chunk in your own window.

    source: What it is a memory of.
    size: Its XP, above 0 and up to 100000.
    vividity: From 0 to 1; a vivid chunk lasts up to three times as long.
    Example: earn wisp 60 0.5
    """
    if on_pto(turn, turn.actor):
        raise turn.refusal("on_pto")
    if not 0 < size <= MAX_EARNED or not 0 < len(source := tidy(source)) <= MAX_SOURCE:
        raise turn.refusal("earn_bounds", size=MAX_EARNED, source=MAX_SOURCE)
    chunk = grant(turn, turn.actor, source, size, min(max(vividity, 0), 1))
    result = {"chunk": chunk.entity.id, "size": size, "vividity": chunk.vividity}
    return Reply(turn.prose("earned", chunk=label(chunk), size=size), result)

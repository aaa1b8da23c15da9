"""A citizen's side of a fight: striking, winning and breaking off."""

from typing import Any

from everwhile.sdk import SECOND, Reference, Reply, Turn
from everwhile.worlds.common.wording import capital
from everwhile.worlds.disremembered.combat.blows import be_struck, d3, disengage, engage
from everwhile.worlds.disremembered.combat.bodies import MAX_HP, Body, combat
from everwhile.worlds.disremembered.creatures import (
    Creature,
    Mind,
    Spawn,
    find_creature,
    given_name,
    is_shaken,
    nature,
    title,
)
from everwhile.worlds.disremembered.memory import (
    attack_at,
    chunks_of,
    grant,
    hand_over,
    label,
    level_of,
    on_pto,
)

SHAKEN_SECONDS = 300  # in a room that has no respawn interval of its own


def _end_fights_with(turn: Turn, creature: Creature) -> None:
    for body in turn.find(Body, engaged=creature.entity.id):
        disengage(turn, body)


def _slay(turn: Turn, creature: Creature) -> tuple[str, dict[str, Any]]:
    me, entity, kind, xp = turn.actor, creature.entity, creature.name, creature.xp
    hp = me[Body].hp.now
    vividity = min(max(1 - hp / MAX_HP, 0), 1)
    ending = nature(turn, creature)["ends"]
    turn.tell_room(turn.prose("slays", name=me.name, creature=title(creature)))
    slain = {"creature": entity.id, "kind": kind, "room": me.place.id, "by": me.name}
    turn.emit("slain", slain, about=entity)
    entity.remove()
    chunk = grant(turn, me, kind, xp, vividity)
    closeness = turn.data["prose"]["closeness"]
    feeling = closeness[min(int(vividity * len(closeness)), len(closeness) - 1)]
    told = turn.prose("won", chunk=label(chunk), xp=xp, feeling=feeling)
    result = {"killed": True, "chunk": chunk.entity.id, "xp": xp, "vividity": vividity, "hp": hp}
    return f"{ending}\n{told}", result


def _rob(turn: Turn, creature: Creature) -> tuple[str, dict[str, Any]]:
    """A creature that holds any chunk does not die: it loses one, and is shaken."""
    me, entity = turn.actor, creature.entity
    held, spawn = chunks_of(entity), me.place.get(Spawn)
    chunk = hand_over(turn, turn.random.choice(held), me)
    creature.hp = creature.max_hp
    entity[Mind].shaken_until = (
        turn.now + (spawn.respawn_seconds if spawn else SHAKEN_SECONDS) * SECOND
    )
    theft = {"creature": entity.id, "kind": creature.name, "name": given_name(creature)}
    theft |= {"by": me.name, "chunk": chunk.entity.id, "with": chunk.source}
    turn.emit("taken", theft, about=entity)
    turn.tell_room(turn.prose("robs", name=me.name, creature=title(creature)))
    told = turn.prose("robbed", creature=capital(title(creature)), chunk=label(chunk))
    result = {"taken": chunk.entity.id, "with": chunk.source, "left": len(held) - 1}
    return told, {**result, "hp": me[Body].hp.now}


def _target(turn: Turn, words: str | None) -> Creature:
    engaged = turn.actor[Body].engaged
    if words is not None:
        return find_creature(turn, words, named_by_kind=False, preferring=engaged)
    if opponent := turn.entity(engaged):
        return opponent[Creature]
    here = turn.actor.place.holding(Creature)
    if not here:
        raise turn.refusal("nothing_to_attack")
    first = min(here, key=lambda it: (given_name(it) is not None, is_shaken(turn, it)))
    if given_name(first):
        raise turn.refusal("has_a_name", kind=first.name, name=given_name(first))
    return first


@combat.command(public=True)
def attack(turn: Turn, creature: Reference | None = None) -> Reply:
    """Fight one round. It strikes back, and goes on striking until one of you falls or you
    retreat. A fight that you nearly lose is remembered up to three times as long.

    creature: Its kind, name or id. Leave it out for your opponent, or the first one here.
    Example: attack wisp
    """
    me = turn.actor
    if on_pto(turn, me):
        raise turn.refusal("on_pto")
    target = _target(turn, creature)
    if is_shaken(turn, target):
        raise turn.refusal("shaken", creature=capital(title(target)))
    if is_new := me[Body].engaged != target.entity.id:
        fight = {"creature": target.entity.id, "actor": me.name, "room": me.place.id}
        turn.emit("engaged", fight, about=me)
    result: dict[str, Any] = {"creature": target.name, "killed": False}
    blow = attack_at(level_of(me)) + d3(turn)
    hit = turn.prose("hit", creature=title(target), blow=blow)
    if blow >= target.hp:
        disengage(turn, me[Body])
        _end_fights_with(turn, target)
        told, outcome = (_rob if chunks_of(target.entity) else _slay)(turn, target)
        return Reply(f"{hit} {told}", result | outcome)
    if is_new:
        turn.tell_room(turn.prose("attacks", name=me.name, creature=title(target)))
    engage(turn, me, target)
    target.hp -= blow
    left = turn.prose("creature_hp", hp=target.hp, max_hp=target.max_hp)
    told, outcome = be_struck(turn, me, target)
    if not outcome["died"]:
        result["creature_hp"] = target.hp
    return Reply(f"{hit} {left}\n{told}", result | outcome)


@combat.command(public=True)
def retreat(turn: Turn) -> Reply:
    """Break off a fight, so that you can leave. It gets one free blow.

    Example: retreat
    """
    me = turn.actor
    opponent = turn.entity(me[Body].engaged)
    if opponent is None:
        raise turn.refusal("not_fighting")
    disengage(turn, me[Body])
    told, outcome = be_struck(turn, me, opponent[Creature])
    return Reply(f"{turn.prose('retreat')} {told}", outcome)

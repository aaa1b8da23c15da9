"""Fights: blows, ambushes, victory and death."""

import math
from typing import Any

from everwhile.sdk import (
    SECOND,
    Component,
    Entity,
    Module,
    Payload,
    Reference,
    Reply,
    Timed,
    Turn,
    account_clock,
    linear,
    owner_only,
)
from everwhile.worlds.common.rooms import room_with_key
from everwhile.worlds.common.wording import capital, duration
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

combat = Module(
    "combat",
    reads=["rooms.room"],
    writes=["creatures.*", "memory.chunk", "sprites.sprite", "world.entities"],
    listens=["citizen.arrived", "departed", "ambushed", "store.entity_moved", "store.clock_paused"],
)

MAX_HP = 30
HEALING_PER_SECOND = 0.1
CHANCE_TO_LOSE_A_CHUNK = 0.5
SHAKEN_SECONDS = 300  # in a room that has no respawn interval of its own


@combat.component
class Body(Component):
    hp: Timed
    max_hp: int
    engaged: int | None = owner_only(indexed=True)


def _d3(turn: Turn) -> int:
    return turn.random.randrange(3)


def _shown(hp: float) -> int:
    return max(1, math.floor(hp))


def _disengage(turn: Turn, body: Body) -> None:
    body.engaged = None
    turn.cancel(strike, body.entity.id)


def _await_strike(turn: Turn, citizen: Entity, creature: Creature) -> None:
    fighters = {"creature": creature.entity.id, "citizen": citizen.id, "actor": citizen.name}
    after = nature(turn, creature)["strike_seconds"] * SECOND
    turn.schedule(strike, after=after, key=citizen.id, clock="world", **fighters)


def _engage(turn: Turn, citizen: Entity, creature: Creature) -> None:
    if citizen[Body].engaged != creature.entity.id:
        citizen[Body].engaged = creature.entity.id
        _await_strike(turn, citizen, creature)


def _be_struck(turn: Turn, citizen: Entity, creature: Creature) -> tuple[str, dict[str, Any]]:
    """The creature's blow, and the death that it may bring."""
    body, blow = citizen[Body], creature.attack + _d3(turn)
    hp = body.hp.now - blow
    manner = turn.random.choice(nature(turn, creature)["blows"])
    told = turn.prose("struck", creature=capital(title(creature)), manner=manner, blow=blow)
    if hp > 0:
        body.hp.set(hp)
        return f"{told} {turn.prose('hp', hp=_shown(hp), max_hp=MAX_HP)}", {"died": False, "hp": hp}
    held, lost = chunks_of(citizen), None
    if held and turn.random.random() < CHANCE_TO_LOSE_A_CHUNK:
        lost = label(chunk := turn.random.choice(held))
        chunk.entity.remove()
    _disengage(turn, body)
    body.hp.set(MAX_HP)
    name, start = citizen.name, room_with_key(turn, turn.data["start"])
    turn.tell_room(
        turn.prose("falls", name=name, creature=title(creature)), citizen.place, but=name
    )
    turn.tell_room(turn.prose("wakes", name=name), start, but=name)
    citizen.move_to(start)
    ending = turn.prose("died_losing" if lost else "died", chunk=lost, room=start.name)
    return f"{told}\n{ending}", {"died": True, "lost": lost}


@combat.job(public=True)
def strike(turn: Turn, creature: int, citizen: int, actor: str) -> None:
    victim, attacker = turn.entity(citizen), turn.entity(creature)
    if victim and attacker and victim[Body].engaged == creature:
        _await_strike(turn, victim, attacker[Creature])
        turn.tell(actor, _be_struck(turn, victim, attacker[Creature])[0])


@combat.on("ambushed")
def be_ambushed(turn: Turn, ambush: Payload) -> None:
    victim, attacker = turn.citizen(ambush["actor"]), turn.entity(ambush["creature"])
    if victim is None or attacker is None:
        return
    creature = attacker[Creature]
    _engage(turn, victim, creature)
    opening = turn.prose("ambush", creature=capital(title(creature)))
    turn.tell(victim, f"{opening} {_be_struck(turn, victim, creature)[0]}")


def _end_fights_with(turn: Turn, creature: Creature) -> None:
    for body in turn.find(Body, engaged=creature.entity.id):
        _disengage(turn, body)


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
    if words is not None:
        return find_creature(turn, words, named_by_kind=False)
    if opponent := turn.entity(turn.actor[Body].engaged):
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
    result: dict[str, Any] = {"creature": target.name, "killed": False}
    blow = attack_at(level_of(me)) + _d3(turn)
    hit = turn.prose("hit", creature=title(target), blow=blow)
    if blow >= target.hp:
        _disengage(turn, me[Body])
        _end_fights_with(turn, target)
        told, outcome = (_rob if chunks_of(target.entity) else _slay)(turn, target)
        return Reply(f"{hit} {told}", result | outcome)
    if me[Body].engaged != target.entity.id:
        turn.tell_room(turn.prose("attacks", name=me.name, creature=title(target)))
    _engage(turn, me, target)
    target.hp -= blow
    left = turn.prose("creature_hp", hp=target.hp, max_hp=target.max_hp)
    told, outcome = _be_struck(turn, me, target)
    return Reply(f"{hit} {left}\n{told}", result | {"creature_hp": target.hp} | outcome)


@combat.command(public=True)
def retreat(turn: Turn) -> Reply:
    """Break off a fight, so that you can leave. It gets one free blow.

    Example: retreat
    """
    me = turn.actor
    opponent = turn.entity(me[Body].engaged)
    if opponent is None:
        raise turn.refusal("not_fighting")
    _disengage(turn, me[Body])
    told, outcome = _be_struck(turn, me, opponent[Creature])
    return Reply(f"{turn.prose('retreat')} {told}", outcome)


@combat.command(public=True)
def rest(turn: Turn) -> Reply:
    """See how hurt you are. You heal at the same pace whatever you do.

    Example: rest
    """
    hp = turn.actor[Body].hp
    wait = hp.time_until(MAX_HP) or 0
    line = "whole" if not wait else "not_healing" if on_pto(turn, turn.actor) else "healing"
    summary = turn.prose(line, hp=_shown(hp.now), max_hp=MAX_HP, wait=duration(wait))
    return Reply(
        summary,
        {"hp": hp.now, "max_hp": MAX_HP, "full_in_seconds": math.ceil(round(wait) / SECOND)},
    )


@combat.on("citizen.arrived")
def embody(turn: Turn, arrival: Payload) -> None:
    if arrival["fresh"]:
        hp = Timed(MAX_HP, linear(per_second=HEALING_PER_SECOND), floor=0, ceiling=MAX_HP)
        turn.actor.add(Body(hp=hp, max_hp=MAX_HP, engaged=None))


@combat.on("departed")
def lose_interest(turn: Turn, departure: Payload) -> None:
    if citizen := turn.citizen(departure["actor"]):
        _disengage(turn, citizen[Body])


@combat.on("store.entity_moved")
def hold_fighters(turn: Turn, move: Payload) -> None:
    mover = turn.entity(move["id"])
    body = mover and mover.get(Body)
    if body and (opponent := turn.entity(body.engaged)):
        raise turn.refusal("engaged", creature=capital(title(opponent[Creature])))


@combat.on("store.clock_paused")
def no_time_off_in_a_fight(turn: Turn, pause: Payload) -> None:
    citizen = turn.citizen(pause["clock"].removeprefix(account_clock("")))
    if citizen and pause["clock"] != "world" and citizen[Body].engaged is not None:
        raise turn.refusal("pto_in_fight")

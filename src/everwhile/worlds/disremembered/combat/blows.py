"""Being in a fight: what holds a citizen in it, the creature's blows, and death."""

from typing import Any

from everwhile.sdk import SECOND, Entity, Payload, Turn, account_clock
from everwhile.worlds.common.rooms import room_with_key
from everwhile.worlds.common.wording import capital
from everwhile.worlds.disremembered.combat.bodies import MAX_HP, Body, combat, shown_hp
from everwhile.worlds.disremembered.creatures import Creature, nature, title
from everwhile.worlds.disremembered.memory import chunks_of, label

CHANCE_TO_LOSE_A_CHUNK = 0.5


def d3(turn: Turn) -> int:
    return turn.random.randrange(3)


def disengage(turn: Turn, body: Body) -> None:
    body.engaged = None
    turn.cancel(strike, body.entity.id)


def _await_strike(turn: Turn, citizen: Entity, creature: Creature) -> None:
    fighters = {"creature": creature.entity.id, "citizen": citizen.id, "actor": citizen.name}
    after = nature(turn, creature)["strike_seconds"] * SECOND
    turn.schedule(strike, after=after, key=citizen.id, clock="world", **fighters)


def engage(turn: Turn, citizen: Entity, creature: Creature) -> None:
    if citizen[Body].engaged != creature.entity.id:
        citizen[Body].engaged = creature.entity.id
        _await_strike(turn, citizen, creature)


def be_struck(turn: Turn, citizen: Entity, creature: Creature) -> tuple[str, dict[str, Any]]:
    """The creature's blow, and the death that it may bring."""
    body, blow = citizen[Body], creature.attack + d3(turn)
    hp = body.hp.now - blow
    manner = turn.random.choice(nature(turn, creature)["blows"])
    told = turn.prose("struck", creature=capital(title(creature)), manner=manner, blow=blow)
    if hp > 0:
        body.hp.set(hp)
        left = turn.prose("hp", hp=shown_hp(hp), max_hp=MAX_HP)
        return f"{told} {left}", {"died": False, "hp": hp}
    held, lost = chunks_of(citizen), None
    if held and turn.random.random() < CHANCE_TO_LOSE_A_CHUNK:
        lost = label(chunk := turn.random.choice(held))
        chunk.entity.remove()
    disengage(turn, body)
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
        turn.tell(actor, be_struck(turn, victim, attacker[Creature])[0])


@combat.on("ambushed")
def be_ambushed(turn: Turn, ambush: Payload) -> None:
    victim, attacker = turn.citizen(ambush["actor"]), turn.entity(ambush["creature"])
    if victim is None or attacker is None:
        return
    creature = attacker[Creature]
    engage(turn, victim, creature)
    opening = turn.prose("ambush", creature=capital(title(creature)))
    turn.tell(victim, f"{opening} {be_struck(turn, victim, creature)[0]}")


@combat.on("departed")
def lose_interest(turn: Turn, departure: Payload) -> None:
    if citizen := turn.citizen(departure["actor"]):
        disengage(turn, citizen[Body])


@combat.on("store.entity_moved")
def hold_fighters(turn: Turn, move: Payload) -> None:
    mover = turn.entity(move["id"])
    body = mover and mover.get(Body)
    if body and (opponent := turn.entity(body.engaged)):
        if opponent.place.hidden:  # the room has been taken out of the world's files
            body.engaged = None
            return
        raise turn.refusal("engaged", creature=capital(title(opponent[Creature])))


@combat.on("store.clock_paused")
def no_time_off_in_a_fight(turn: Turn, pause: Payload) -> None:
    citizen = turn.citizen(pause["clock"].removeprefix(account_clock("")))
    if citizen and pause["clock"] != "world" and citizen[Body].engaged is not None:
        raise turn.refusal("pto_in_fight")

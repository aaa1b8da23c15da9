"""When an aggressive creature starts a fight of its own."""

from everwhile.sdk import SECOND, Entity, Module, Payload, Turn, account_clock
from everwhile.worlds.disremembered.combat import Body
from everwhile.worlds.disremembered.creatures import (
    Creature,
    Mind,
    Spawn,
    is_shaken,
    keepers,
    nature,
)
from everwhile.worlds.disremembered.memory import on_pto
from everwhile.worlds.disremembered.minds import GUARDS

ambushes = Module(
    "ambushes",
    reads=["creatures.*", "combat.body"],
    writes=["events.ambushed"],
    listens=["engaged", "store.entity_*", "store.clock_resumed", "citizen.*", "world.started"],
)

AMBUSH_AFTER = 4 * SECOND


def _is_guarded(turn: Turn, citizen: Entity) -> bool:
    guards = [mind.entity[Creature] for mind in citizen.place.holding(Mind) if mind.tier >= GUARDS]
    return any(citizen.name in keepers(it) and not is_shaken(turn, it) for it in guards)


def _is_prey(turn: Turn, citizen: Entity, creature: Creature) -> bool:
    return (
        nature(turn, creature)["aggressive"]
        and citizen.parent == creature.entity.parent
        and citizen[Body].engaged is None
        and not on_pto(turn, citizen)
        and not is_shaken(turn, creature)
        and citizen.name not in keepers(creature)
        and not _is_guarded(turn, citizen)
    )


def _key(creature: Creature, citizen: Entity) -> str:
    return f"{creature.entity.id}:{citizen.id}"


def _stalk(turn: Turn, citizen: Entity | None) -> None:
    if citizen is None or citizen.kind != "citizen":
        return
    for creature in citizen.place.holding(Creature):
        hunter, key = creature.entity.id, _key(creature, citizen)
        if not turn.is_scheduled(ambush, key) and _is_prey(turn, citizen, creature):
            turn.schedule(
                ambush,
                after=AMBUSH_AFTER,
                key=key,
                creature=hunter,
                citizen=citizen.id,
                actor=citizen.name,
            )


def _stalk_all_in(turn: Turn, room: Entity) -> None:
    for name in turn.present(room):
        _stalk(turn, turn.citizen(name))


@ambushes.job(public=True)
def ambush(turn: Turn, creature: int, citizen: int, actor: str) -> None:
    prey, hunter = turn.entity(citizen), turn.entity(creature)
    if (
        prey
        and hunter
        and _is_prey(turn, prey, hunter[Creature])
        and actor in turn.present(prey.place)
    ):
        turn.emit("ambushed", {"creature": creature, "actor": actor}, about=prey)


@ambushes.on("engaged")
def strike_first(turn: Turn, fight: Payload) -> None:
    room = turn.entity(fight["room"])
    for creature in room.holding(Creature) if room else ():
        turn.cancel(ambush, _key(creature, turn.actor))


@ambushes.on("store.entity_moved")
def walk_in(turn: Turn, move: Payload) -> None:
    _stalk(turn, turn.entity(move["id"]))


@ambushes.on("citizen.login")
@ambushes.on("citizen.arrived")
def wake(turn: Turn, _: Payload) -> None:
    _stalk(turn, turn.actor)


@ambushes.on("store.clock_resumed")
def end_time_off(turn: Turn, resumed: Payload) -> None:
    _stalk(turn, turn.citizen(resumed["clock"].removeprefix(account_clock(""))))


@ambushes.on("store.entity_created")
def respawned(turn: Turn, made: Payload) -> None:
    if made["kind"] == "creature" and (room := turn.entity(made["parent"])):
        _stalk_all_in(turn, room)


@ambushes.on("world.started")
def start_around(turn: Turn, _: Payload) -> None:
    for spawn in turn.find(Spawn):
        _stalk_all_in(turn, spawn.entity)

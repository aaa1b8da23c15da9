"""A fight goes on by itself, a blow at a time, until one side is done or the fighter walks off."""

from everwhile.sdk import SECOND, Entity, Module, Reply, Turn
from everwhile.worlds.village.abilities import level, practise, require_level
from everwhile.worlds.village.bodies import ACTS, SENSES, Doing, acting, engaged, take_up
from everwhile.worlds.village.enchantments import is_under
from everwhile.worlds.village.goods import CARRIES, COIN, carried, gain
from everwhile.worlds.village.land import key_of
from everwhile.worlds.village.merit import credit
from everwhile.worlds.village.monsters import Monster
from everwhile.worlds.village.needs import Needs, has_strength, require_strength
from everwhile.worlds.village.projects import eased
from everwhile.worlds.village.senses import show
from everwhile.worlds.village.weights import MEMORABLE, NOTICED, PERSONAL, SCENERY, WAKING
from everwhile.worlds.village.wonders import witness
from everwhile.worlds.village.wording import lot, lots

fighting = Module(
    "fighting",
    reads=[*SENSES, "projects.*", "enchantments.*"],
    writes=[
        *ACTS,
        *CARRIES,
        *("abilities.*", "needs.*", "merit.*", "monsters.*", "wonders.*", "events.slain"),
    ],
)

ABILITY, SPEAR, SALVE = "fighting", "spear", "salve"
ROUND = 3 * SECOND
BARE_BLOW, BLOW_A_LEVEL, SPEAR_BLOW = 3, 2, 3
FIT_TO_FIGHT, BEATEN, SALVE_HEALS = 35, 15, 40
WARDED = 0.5
DROPPED_IN_FLIGHT = 3  # one coin in so many
FOES_REWARDED = 12


def _needed(turn: Turn, monster: Monster) -> int:
    return int(turn.data["monsters"][monster.key]["level"])


def _weakest(turn: Turn, place: Entity) -> Monster | None:
    return min(place.holding(Monster), key=lambda it: (_needed(turn, it), it.health), default=None)


def can_fight(turn: Turn, body: Entity) -> bool:
    monster = _weakest(turn, body.place)
    if monster is None or body[Doing].activity == "fighting":
        return False
    is_fit = has_strength(body) and body[Needs].health.now >= FIT_TO_FIGHT
    return is_fit and level(body, ABILITY) >= _needed(turn, monster)


@fighting.command
def fight(turn: Turn) -> Reply:
    """Fight the monster here until it falls or you are beaten. Walking away ends it.

    Example: fight
    """
    me = acting(turn)
    monster = _weakest(turn, me.place)
    if monster is None:
        raise turn.refusal("no_monster")
    if me[Doing].activity != "fighting":
        require_level(turn, ABILITY, _needed(turn, monster))
        require_strength(turn)
        if me[Needs].health.now < FIT_TO_FIGHT:
            raise turn.refusal("too_hurt")
        take_up(turn, me, "fighting")
        show(turn, me, turn.prose("closes_in", name=me.name, monster=monster.name), NOTICED)
        turn.schedule(clash, after=ROUND, key=me.name, citizen=me.name, foe=monster.entity.id)
    return Reply(turn.prose("you_close_in", monster=monster.name), {"busy": True})


@fighting.job
def clash(turn: Turn, citizen: str, foe: int) -> None:
    body, entity = engaged(turn, citizen, "fighting"), turn.entity(foe)
    if body is None:
        return
    if entity is None or entity.parent != body.place:
        take_up(turn, body, "idle")
        turn.tell(body, turn.prose("foe_gone"), weight=WAKING)
        return
    monster = entity[Monster]
    blow = BARE_BLOW + BLOW_A_LEVEL * level(body, ABILITY) + SPEAR_BLOW * (SPEAR in carried(body))
    monster.health = max(monster.health - blow - turn.random.randint(0, 2), 0)
    if citizen not in monster.foes:
        monster.foes = [*monster.foes, citizen][-FOES_REWARDED:]
    practise(turn, body, ABILITY)
    if not monster.health:
        _slay(turn, body, monster)
    elif _withstands(turn, body, monster):
        turn.schedule(clash, after=ROUND, key=citizen, citizen=citizen, foe=foe)
    else:
        _flee(turn, body, monster)


def _withstands(turn: Turn, body: Entity, monster: Monster) -> bool:
    blow = turn.data["monsters"][monster.key]["blow"] * turn.random.uniform(0.6, 1.4)
    blow *= eased(turn, "blows") * (WARDED if is_under(turn, body.place, "ward") else 1)
    health = body[Needs].health
    health.set(max(health.now - blow, 1))
    state = {"monster": monster.name, "left": monster.health, "health": round(health.now)}
    turn.tell(body, turn.prose("blows", **state), weight=SCENERY)
    if health.now <= BEATEN and SALVE in carried(body):
        gain(turn, body, SALVE, -1)
        health.set(health.now + SALVE_HEALS)
        turn.tell(body, turn.prose("salved"), weight=NOTICED)
    return health.now > BEATEN


def _flee(turn: Turn, body: Entity, monster: Monster) -> None:
    dropped = carried(body).get(COIN, 0) // DROPPED_IN_FLIGHT
    gain(turn, body, COIN, -dropped)
    take_up(turn, body, "idle")
    line = "you_are_robbed" if dropped else "you_are_beaten"
    blanks = {"name": body.name, "monster": monster.name, "goods": lot(turn, COIN, dropped)}
    turn.tell(body, turn.prose(line, **blanks), weight=PERSONAL)
    show(turn, body, turn.prose("is_beaten", **blanks), NOTICED)


def _slay(turn: Turn, slayer: Entity, monster: Monster) -> None:
    kind, place = turn.data["monsters"][monster.key], slayer.place
    show(turn, slayer, turn.prose("slays", name=slayer.name, monster=monster.name), NOTICED)
    line = turn.prose("you_win", fall=kind["falls"], goods=lots(turn, kind["drops"]))
    foes = filter(None, map(turn.citizen, monster.foes))
    victors = [it for it in foes if it.place == place and it[Doing].activity != "asleep"]
    for body in victors:
        if body[Doing].activity == "fighting":
            take_up(turn, body, "idle")
        turn.tell(body, line, weight=MEMORABLE)
        for good, count in kind["drops"].items():
            gain(turn, body, good, count)
        credit(turn, body, kind["merit"])
        witness(turn, body, key_of(place))
    names = [it.name for it in victors]
    turn.emit("slain", {"monster": monster.key, "purpose": monster.purpose, "by": names})
    monster.entity.remove()

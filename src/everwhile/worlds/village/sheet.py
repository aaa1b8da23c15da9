"""A citizen's page about themselves."""

from everwhile.sdk import Entity, Module, Reply, Turn
from everwhile.worlds.village.abilities import PRACTICE_FOR_LEVEL, Abilities, level
from everwhile.worlds.village.bodies import Villager, end_thought
from everwhile.worlds.village.crafts import recipe_line
from everwhile.worlds.village.goods import carried
from everwhile.worlds.village.labour import helpers_bonus
from everwhile.worlds.village.merit import Merit, rank
from everwhile.worlds.village.needs import Needs
from everwhile.worlds.village.pledges import Support
from everwhile.worlds.village.scene import VIEWS
from everwhile.worlds.village.wonders import unwitnessed, witnessed
from everwhile.worlds.village.wording import lots, name_of, series

sheet = Module("sheet", reads=VIEWS, writes=["bodies.doing"])


def _ability(turn: Turn, me: Entity, key: str) -> str:
    reached, practice = level(me, key), me[Abilities].practice.get(key, 0)
    goal = PRACTICE_FOR_LEVEL[min(reached + 1, len(PRACTICE_FOR_LEVEL) - 1)]
    name = name_of(turn, "abilities", key)
    return turn.prose("ability", name=name, level=reached, practice=min(practice, goal), goal=goal)


@sheet.command
def standing(turn: Turn) -> Reply:
    """Review your goods, abilities, merit and support, with the recipes and spells.

    Example: standing
    """
    me, data = turn.actor, turn.data
    end_thought(me)
    state, support, pack, seen = me[Needs], me[Support], carried(me), len(witnessed(me))
    meters = {it: round(getattr(state, it).now) for it in ("fullness", "energy", "health")}
    page = turn.prose(
        "sheet",
        name=me.name,
        rank=turn.prose("seen_chief" if support.chief else f"rank_{rank(me)}"),
        home=name_of(turn, "rooms", me[Villager].home),
        goods=lots(turn, pack),
        abilities=series(turn, [_ability(turn, me, key) for key in data["abilities"]]),
        merit=me[Merit].points,
        bonus=round(100 * helpers_bonus(turn, me)),
        backers=support.backers,
        pledged_to=support.pledged_to or turn.prose("nobody"),
        seen=seen,
        wonders=seen + len(unwitnessed(turn, me)),
        recipes="\n".join(f"  {recipe_line(turn, good)}" for good in data["recipes"]),
        spells="\n".join(f"  {turn.prose('spell', **it)}" for it in data["spells"].values()),
        **meters,
    )
    result = {
        **meters,
        "goods": pack,
        "abilities": {key: level(me, key) for key in data["abilities"]},
        "merit": me[Merit].points,
        "backers": support.backers,
        "chief": support.chief,
    }
    return Reply(page.rstrip(), result)

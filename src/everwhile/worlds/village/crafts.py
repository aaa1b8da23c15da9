"""Making one good of others, given the place and the skill."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypedDict

from everwhile.sdk import Entity, Module, Reply, Turn, Within
from everwhile.worlds.village.abilities import Level, level, practise, require_level
from everwhile.worlds.village.bodies import ACTS, SENSES, acting
from everwhile.worlds.village.goods import CARRIES, Lots, carried, gain
from everwhile.worlds.village.land import PlaceKey, key_of
from everwhile.worlds.village.needs import has_strength, require_strength, tire
from everwhile.worlds.village.senses import show
from everwhile.worlds.village.weights import GLIMPSED
from everwhile.worlds.village.wonders import witness
from everwhile.worlds.village.wording import key_called, lot, lots, name_of, names_of, series

crafts = Module(
    "crafts", reads=SENSES, writes=[*ACTS, *CARRIES, "abilities.*", "needs.*", "wonders.*"]
)

ABILITY = "craft"
EFFORT = 2


class _Recipe(TypedDict):
    takes: Lots
    makes: Annotated[int, Within(1, 100)]
    level: Level
    at: Sequence[PlaceKey]


@crafts.content
class Content(TypedDict):
    recipes: Mapping[str, _Recipe]


def _covers(pack: Mapping[str, int], wanted: Mapping[str, int]) -> bool:
    return all(pack.get(good, 0) >= count for good, count in wanted.items())


def craftable(turn: Turn, body: Entity, pack: Mapping[str, int]) -> list[str]:
    here = key_of(body.place)
    return [
        good
        for good, recipe in turn.data["recipes"].items()
        if here in recipe["at"]
        and _covers(pack, recipe["takes"])
        and recipe["level"] <= level(body, ABILITY)
        and has_strength(body, EFFORT)
    ]


def recipe_line(turn: Turn, good: str) -> str:
    recipe = turn.data["recipes"][good]
    return turn.prose(
        "recipe",
        goods=lot(turn, good, recipe["makes"]),
        takes=lots(turn, recipe["takes"]),
        places=series(turn, names_of(turn, "rooms", recipe["at"])),
        level=recipe["level"],
    )


@crafts.command
def craft(turn: Turn, good: str) -> Reply:
    """Make something from goods you carry. `standing` lists the recipes.

    good: What to make.
    Example: craft bread
    """
    me, key, recipes = acting(turn), key_called(turn, "goods", good), turn.data["recipes"]
    if key is None or key not in recipes:
        raise turn.refusal("no_recipe", known=series(turn, names_of(turn, "goods", recipes)))
    recipe, here = recipes[key], key_of(me.place)
    require_level(turn, ABILITY, recipe["level"])
    if here not in recipe["at"] or not _covers(carried(me), recipe["takes"]):
        raise turn.refusal("cannot_craft", recipe=recipe_line(turn, key))
    require_strength(turn, EFFORT)
    for part, count in recipe["takes"].items():
        gain(turn, me, part, -count)
    gain(turn, me, key, recipe["makes"])
    tire(turn, me, EFFORT)
    practise(turn, me, ABILITY)
    witness(turn, me, here)
    made = lot(turn, key, recipe["makes"])
    show(turn, me, turn.prose("crafts", name=me.name, goods=made), GLIMPSED)
    result = {"good": name_of(turn, "goods", key), "amount": recipe["makes"]}
    return Reply(turn.prose("you_craft", goods=made, takes=lots(turn, recipe["takes"])), result)

"""The common store. Anyone may put in, and take out a day's share."""

from collections.abc import Mapping
from typing import TypedDict

from everwhile.sdk import Component, Entity, Module, Payload, Reply, Turn, admin_only, owner_only
from everwhile.worlds.village.bodies import ACTS, SENSES, acting
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.goods import (
    CARRIES,
    Lots,
    carried,
    gain,
    require_amount,
    require_carried,
    worth,
)
from everwhile.worlds.village.land import landmark, require_at
from everwhile.worlds.village.merit import credit, rank
from everwhile.worlds.village.senses import show
from everwhile.worlds.village.weights import GLIMPSED, NOTICED
from everwhile.worlds.village.wording import lot, name_of, require_key

store = Module(
    "store", reads=SENSES, writes=[*ACTS, *CARRIES, "merit.*"], listens=["world.started", "fallen"]
)

SHARE, SHARE_A_RANK = 4, 2


@store.component
class Stock(Component):
    name: str
    goods: Mapping[str, int]
    set_aside: Mapping[str, int] = {}  # against the coming crisis: no building may use it


@store.component
class Share(Component):
    day: int = admin_only()
    taken: int = owner_only()


@store.content
class Content(TypedDict):
    starting_stock: Lots


@store.on("world.started")
def put_up_shelves(turn: Turn, _: Payload) -> None:
    if not turn.find(Stock):
        shelves = Stock(name=turn.prose("shelves"), goods={**turn.data["starting_stock"]})
        turn.create("shelves", shelves)
    stock(turn).entity.move_to(landmark(turn, "store"))


@store.on("fallen")
def restock(turn: Turn, _: Payload) -> None:
    stock(turn).goods = {**turn.data["starting_stock"]}


def stock(turn: Turn) -> Stock:
    return turn.find(Stock)[0]


def holds(turn: Turn, wanted: Mapping[str, int]) -> bool:
    held = stock(turn).goods
    return all(held.get(good, 0) >= count for good, count in wanted.items())


def use_up(turn: Turn, used: Mapping[str, int]) -> None:
    left = {good: count - used.get(good, 0) for good, count in stock(turn).goods.items()}
    stock(turn).goods = {good: count for good, count in left.items() if count > 0}


def shelve(turn: Turn, body: Entity, good: str, count: int) -> None:
    """Add to the stock in a citizen's name, or with a negative count take from it."""
    if count < 0:
        use_up(turn, {good: -count})
    else:
        held = stock(turn).goods
        stock(turn).goods = {**held, good: held.get(good, 0) + count}
    credit(turn, body, worth(turn, good) * count)
    turn.emit("stocked", {"citizen": body.name, "good": good, "count": count})


def _taken_today(turn: Turn, body: Entity) -> int:
    share = body.get(Share)
    return share.taken if share and share.day == moment(turn).day else 0


def share_left(turn: Turn, body: Entity) -> int:
    return max(SHARE + SHARE_A_RANK * rank(body) - _taken_today(turn, body), 0)


@store.command
def deposit(turn: Turn, good: str, amount: int | None = None) -> Reply:
    """Put goods you carry into the common store. It earns merit.

    good: What to put in.
    amount: How many. All that you carry, if left out.
    Example: deposit wood
    """
    me, key = acting(turn), require_key(turn, "goods", good)
    require_at(turn, "store")
    count = carried(me).get(key, 1) if amount is None else amount
    require_carried(turn, key, count)
    if not worth(turn, key):
        raise turn.refusal("not_stocked", good=name_of(turn, "goods", key))
    gain(turn, me, key, -count)
    shelve(turn, me, key, count)
    goods, total = lot(turn, key, count), stock(turn).goods[key]
    show(turn, me, turn.prose("deposits", name=me.name, goods=goods), GLIMPSED)
    return Reply(turn.prose("you_deposit", goods=goods, total=total), {"amount": count})


@store.command
def withdraw(turn: Turn, good: str, amount: int = 1) -> Reply:
    """Take goods from the common store, within your daily share. It costs merit.

    good: What to take.
    amount: How many. One, if left out.
    Example: withdraw bread
    """
    me, key = acting(turn), require_key(turn, "goods", good)
    require_at(turn, "store")
    require_amount(turn, amount)
    if not holds(turn, {key: amount}):
        raise turn.refusal("store_has_only", goods=lot(turn, key, stock(turn).goods.get(key, 0)))
    if amount > (left := share_left(turn, me)):
        raise turn.refusal("over_share", left=left)
    me.add(Share(day=moment(turn).day, taken=_taken_today(turn, me) + amount))
    shelve(turn, me, key, -amount)
    gain(turn, me, key, amount)
    goods = lot(turn, key, amount)
    show(turn, me, turn.prose("withdraws", name=me.name, goods=goods), NOTICED)
    return Reply(turn.prose("you_withdraw", goods=goods), {"amount": amount})

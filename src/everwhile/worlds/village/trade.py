"""Gifts, and offers that wait for an answer. Nothing changes hands until one is accepted."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from everwhile.sdk import MINUTE, Component, Entity, Module, Reference, Reply, Turn, admin_only
from everwhile.worlds.common.speech import address, ignorers
from everwhile.worlds.village.bodies import ACTS, SENSES, Doing, Villager, acting
from everwhile.worlds.village.goods import CARRIES, carried, gain, require_amount, require_carried
from everwhile.worlds.village.senses import companion, is_beside, show
from everwhile.worlds.village.weights import MEMORABLE, NOTICED, PERSONAL, WAKING
from everwhile.worlds.village.wording import key_called, lot, require_key

trade = Module("trade", reads=SENSES, writes=[*ACTS, *CARRIES])

OFFER_LASTS = 30 * MINUTE
OFFERS_KEPT = 3


class Offer(NamedTuple):
    good: str
    amount: int
    want: str
    price: int
    lapses: float

    def terms(self, turn: Turn) -> dict[str, str]:
        return {
            "goods": lot(turn, self.good, self.amount),
            "price": lot(turn, self.want, self.price),
        }


@trade.component
class Offers(Component):
    """Those made to this citizen, by whom, oldest first."""

    made_by: Mapping[str, Sequence[Any]] = admin_only()


def open_offers(turn: Turn, body: Entity) -> dict[str, Offer]:
    offers, found = body.get(Offers), {}
    for name, terms in offers.made_by.items() if offers else ():
        made, maker = Offer(*terms), turn.citizen(name)
        if maker is None or made.lapses <= turn.clock().time or body.name in ignorers(maker):
            continue
        attends = maker[Doing].activity != "asleep" and not maker[Villager].away
        if attends and is_beside(body, maker) and carried(maker).get(made.good, 0) >= made.amount:
            found[name] = made
    return found


def _offers_apart_from(body: Entity, maker: str) -> dict[str, list[Any]]:
    offers = body.get(Offers)
    return {name: [*it] for name, it in offers.made_by.items() if name != maker} if offers else {}


def _hand_over(turn: Turn, giver: Entity, taker: Entity, good: str, count: int) -> None:
    gain(turn, giver, good, -count)
    gain(turn, taker, good, count)


@trade.command
def give(turn: Turn, person: Reference, good: str, amount: int = 1) -> Reply:
    """Hand something you carry to someone beside you.

    person: Someone awake, within reach.
    good: What to give.
    amount: How many. One, if left out.
    Example: give Maren bread 2
    """
    me = acting(turn)
    if key_called(turn, "goods", good) is None and key_called(turn, "goods", person):
        person, good = good, person  # as in `give bread to Maren`
    other, key = companion(turn, person), require_key(turn, "goods", good)
    require_carried(turn, key, amount)
    if other.name in ignorers(me):
        raise turn.refusal("not_taken", name=other.name)
    _hand_over(turn, me, other, key, amount)
    blanks = {"name": me.name, "to": other.name, "goods": lot(turn, key, amount)}
    turn.tell(other, turn.prose("gives_you", **blanks), weight=PERSONAL)
    show(turn, me, turn.prose("gives", **blanks), NOTICED, but=other.name)
    return Reply(turn.prose("you_give", **blanks), {"person": other.name, "amount": amount})


@trade.command
def offer(
    turn: Turn, person: Reference, good: str, want: str, amount: int = 1, price: int = 1
) -> Reply:
    """Propose swapping something you carry for something of theirs. It stands for 30 minutes.

    person: Someone awake, within reach.
    good: What you would give.
    want: What you ask for it.
    amount: How many you would give. One, if left out.
    price: How many you ask. One, if left out.
    Example: offer Fenn bread for coin 1 2
    """
    me = acting(turn)
    other = companion(turn, person)
    given, wanted = require_key(turn, "goods", good), require_key(turn, "goods", want)
    require_carried(turn, given, amount)
    require_amount(turn, price)
    made = Offer(given, amount, wanted, price, turn.clock().time + OFFER_LASTS)
    earlier = [*_offers_apart_from(other, me.name).items()][1 - OFFERS_KEPT :]
    other.add(Offers(made_by={**dict(earlier), me.name: [*made]}))
    terms = made.terms(turn)
    address(turn, [other.name], turn.prose("offers", name=me.name, **terms), weight=WAKING)
    return Reply(turn.prose("you_offer", to=other.name, **terms), {"person": other.name})


@trade.command
def accept(turn: Turn, person: Reference) -> Reply:
    """Take the swap that someone beside you has offered.

    person: Who made the offer.
    Example: accept Fenn
    """
    me = acting(turn)
    other = companion(turn, person)
    made = open_offers(turn, me).get(other.name)
    if made is None:
        raise turn.refusal("no_offer", name=other.name)
    require_carried(turn, made.want, made.price)
    _hand_over(turn, other, me, made.good, made.amount)
    _hand_over(turn, me, other, made.want, made.price)
    me.add(Offers(made_by=_offers_apart_from(me, other.name)))
    terms = made.terms(turn)
    turn.tell(other, turn.prose("accepts", name=me.name, **terms), weight=MEMORABLE)
    show(turn, me, turn.prose("trades", name=me.name, to=other.name), NOTICED, but=other.name)
    return Reply(turn.prose("you_accept", name=other.name, **terms), {"person": other.name})

"""What a citizen has done for the village, less what they have taken from it."""

from bisect import bisect_right

from everwhile.sdk import Component, Entity, Module, Payload, Turn, owner_only
from everwhile.worlds.village.senses import tell_awake
from everwhile.worlds.village.weights import MEMORABLE

merit = Module("merit", reads=["bodies.*"], listens=["citizen.arrived", "fallen"])

MERIT_FOR_RANK = (6, 30, 100)


@merit.component
class Merit(Component):
    points: int = owner_only(default=0)


@merit.on("citizen.arrived")
def open_account(turn: Turn, _: Payload) -> None:
    if turn.actor.get(Merit) is None:
        turn.actor.add(Merit())


def rank(body: Entity) -> int:
    return bisect_right(MERIT_FOR_RANK, body[Merit].points)


def credit(turn: Turn, body: Entity, points: int) -> None:
    before = rank(body)
    body[Merit].points += points
    if (reached := rank(body)) > before:
        line = turn.prose("ranked", rank=turn.prose(f"rank_{reached}"))
        tell_awake(turn, body, line, MEMORABLE)


@merit.on("fallen")
def wipe_accounts(turn: Turn, _: Payload) -> None:
    for account in turn.find(Merit):
        account.points = 0

"""What has befallen the village: rung on the bell when it happens, and kept in the chapel."""

from collections.abc import Sequence

from everwhile.sdk import Component, Module, Payload, Turn, admin_only
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.senses import bell_hearers

annals = Module("annals", writes=["world.entities"], listens=["world.started"])

ENTRIES_KEPT = 12


@annals.component
class Annals(Component):
    entries: Sequence[str] = admin_only(default=())


@annals.on("world.started")
def bind_book(turn: Turn, _: Payload) -> None:
    if not turn.find(Annals):
        turn.create("annals", Annals())


def entries(turn: Turn) -> Sequence[str]:
    return turn.find(Annals)[0].entries


def record(turn: Turn, news: str) -> None:
    entry = turn.prose("annal", day=moment(turn).day, news=news)
    turn.find(Annals)[0].entries = [*entries(turn), entry][-ENTRIES_KEPT:]


def ring(turn: Turn, news: str, weight: float) -> None:
    record(turn, news)
    turn.tell(bell_hearers(turn), turn.prose("bell", news=news), weight=weight)

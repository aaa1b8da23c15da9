"""The bell that marks dawn and dusk."""

from everwhile.sdk import Module, Payload, Turn
from everwhile.worlds.village.bodies import SENSES
from everwhile.worlds.village.senses import bell_hearers
from everwhile.worlds.village.weights import NOTICED

sky = Module("sky", reads=SENSES, listens=["dawn", "dusk"])


@sky.on("dawn")
def brighten(turn: Turn, dawn: Payload) -> None:
    if not dawn["still"]:
        turn.tell(bell_hearers(turn), turn.prose("dawn_bell"), weight=NOTICED)


@sky.on("dusk")
def darken(turn: Turn, _: Payload) -> None:
    turn.tell(bell_hearers(turn), turn.prose("dusk_bell"), weight=NOTICED)

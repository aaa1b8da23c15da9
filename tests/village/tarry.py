"""The village in memory, with a few ways to set a scene."""

from functools import cache

from everwhile.kernel.visibility import Viewer
from everwhile.modules.loader import load_world
from everwhile.sdk import HOUR, SECOND
from everwhile.testing import Rehearsal

NOBODY_LEAVES = {"EVERWHILE_AWAY_AFTER_SECONDS": "1e9"}


@cache
def source(where="village", **settings):
    environment = {f"EVERWHILE_{key.upper()}": str(it) for key, it in settings.items()}
    return load_world(where, NOBODY_LEAVES | environment)


class Tarry(Rehearsal):
    def __init__(self, where="village", seed="tarry", **settings):
        super().__init__(source(where, **settings), strict=True, seed=seed)
        self.residents = [*self.world.definition.residents]
        for name in self.residents:
            self.world.log_in(name, "resident")
        self.settle()

    def woken(self, *names):
        players = [self.join(name) for name in names]
        for player in players:
            player.do("think")
            player.do("wait")
        return players[0] if len(players) == 1 else players

    def gather(self, place, *players):
        """Walk them there, and forget what they heard on the way."""
        away = [it for it in players if it.do("look")["place"] != place]
        seconds = [it.do(f"walk {place}")["seconds"] for it in away]
        self.advance((max(seconds, default=0) + 2) * SECOND)
        for player in players:
            player.heard()

    def until(self, player, day, hour):
        now = player.do("look")
        self.advance(((day - now["day"]) * 24 + hour - now["hour"]) * HOUR)

    def earn(self, player, place, hours=1):
        self.gather(place, player)
        for _ in range(hours):
            player.do("work")
            self.advance(1.4 * HOUR)

    def told(self, player, after):
        """The narration that reached them, as payloads."""
        events = self.events(Viewer(player.name), after)
        return [it["payload"] for it in events if it["kind"].endswith(".narrative")]

    def weights(self, speaker, line, hearers):
        """What a line weighs with each hearer: None for one whom it does not reach."""
        before = self.log.head
        speaker.do(line)
        told = {it.name: self.told(it, before) for it in hearers}
        return {name: it[-1]["weight"] if it else None for name, it in told.items()}

    def logged(self, kind):
        return [it for it in self.log.read(0) if it.kind.endswith(kind)]

    @property
    def stock(self):
        return self.find("common shelves")["stock.goods"]


def pack(player):
    return player.do("standing")["goods"]

"""How pages draw the village: a figure for each citizen, and a sky that darkens at dusk."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from everwhile.sdk import Component, Module, Payload, Turn
from everwhile.worlds.village.arrivals import identity
from everwhile.worlds.village.bodies import quirk
from everwhile.worlds.village.days import moment
from everwhile.worlds.village.land import Site

sprites = Module(
    "sprites",
    reads=["bodies.*", "land.*", "days.*"],
    listens=["world.started", "citizen.arrived", "dawn", "dusk"],
)


@sprites.component
class Sprite(Component):
    frame: str | None = None
    tint: str | None = None


class _Tints(TypedDict):
    day: str
    night: str
    indoors: str


class _Drawn(TypedDict, total=False):
    figure: str


@sprites.content
class Content(TypedDict):
    tints: _Tints
    figures: Sequence[str]
    residents: Mapping[str, _Drawn]


@sprites.on("world.started")
@sprites.on("dawn")
@sprites.on("dusk")
def paint_sky(turn: Turn, _: Payload) -> None:
    tints, sky = turn.data["tints"], "night" if moment(turn).is_night else "day"
    for site in turn.find(Site):
        sprite = site.entity.get(Sprite) or site.entity.add(
            Sprite(frame="road" if site.ends else None)
        )
        sprite.tint = tints["indoors" if site.indoors else sky]


@sprites.on("citizen.arrived")
def dress(turn: Turn, _: Payload) -> None:
    me, figures = turn.actor, turn.data["figures"]
    if me.get(Sprite) is None:
        usual = figures[quirk(me.name) % len(figures)]
        me.add(Sprite(frame=identity(turn, me).get("figure", usual)))

"""Residents in a world on a held clock, with a scripted model in place of a real one."""

import asyncio
import inspect
from contextlib import asynccontextmanager
from functools import wraps
from typing import NamedTuple

from everwhile.doors.residents import housed
from everwhile.doors.simulation import Simulation
from everwhile.driver.exchange import Caller
from everwhile.driver.running import open_world
from everwhile.driver.wall_clock import HeldClock
from everwhile.models.asking import Errand, Form, Prompt
from everwhile.modules.loader import load_world

HAMLET = """\
name: hamlet
perception: place
modules: [common.rooms, common.travel, common.speech, common.presence, common.things]
start: green
common_knowledge: The hamlet has a green and a barn.
rooms:
  green: {name: The Green, exits: {north: barn}}
  barn: {name: The Barn, exits: {south: green}}
things:
  lamp: {name: brass lamp, in: green}
residents:
  Ida: {about: You keep bees., ties: {Joss: your cousin}, secrets: [You hate honey.]}
  Joss: {about: You mend carts., memories: [The barn roof leaks.]}
"""


def asynchronously(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def call(tool="wait", minutes=600, **arguments):
    return {"thought": "Hm.", "tool": tool, **arguments, "wait_minutes": minutes}


def at_random(dice, schema, words):
    """A call that is legal by a narrowed schema. `words` makes each piece of free text."""

    def value(shape):
        if "enum" in shape:
            return dice.choice(shape["enum"])
        return words() if shape["type"] == "string" else 1

    return {key: value(it) for key, it in dice.choice(schema["anyOf"])["properties"].items()}


class Asked(NamedTuple):
    prompt: Prompt
    form: Form
    errand: Errand

    @property
    def name(self):
        return self.errand.resident

    @property
    def latest(self):
        return self.prompt.messages[-1].text

    @property
    def whole(self):
        return "\n".join([self.prompt.system, *(it.text for it in self.prompt.messages)])


class Script:
    name = "script"

    def __init__(self, answer=lambda _: call(), concurrency=4):
        self.answer, self.concurrency, self.asked = answer, concurrency, []

    async def fill(self, prompt, form, errand):
        self.asked.append(asked := Asked(prompt, form, errand))
        answer = self.answer(asked)
        return form.read(await answer if inspect.isawaitable(answer) else answer)

    def of(self, name):
        return [it for it in self.asked if it.name == name]


class Troupe:
    def __init__(self, running, household):
        self.running, self.cast, self.world = running, household.cast, running.world
        self.household, self.decisions = household, []
        self.cast.on_decision = self.decisions.append

    async def live(self, hours):
        simulation = Simulation(self.running, self.cast)
        simulation.until += round(hours * 3_600_000)
        await simulation.run()
        await self.cast.settle()

    async def type(self, name, line):
        return await self.running.run(
            lambda: self.running.stage.gate.type(Caller(name, "text"), line)
        )

    def events(self, kind):
        return [it for it in self.running.stage.log.read() if it.kind.endswith(kind)]


def folder_of(tmp_path, text=HAMLET):
    (tmp_path / "world.yaml").write_text(text, "utf-8")
    return tmp_path


@asynccontextmanager
async def troupe(where, model, data="memory"):
    source = load_world(where) if isinstance(where, str) or hasattr(where, "exists") else where
    async with (
        open_world(source, str(data), clock=HeldClock) as running,
        housed(running, lambda *_: model) as household,
    ):
        yield Troupe(running, household)

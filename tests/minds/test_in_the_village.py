import asyncio
import random
import re
import time
from functools import cache
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.kernel.visibility import Viewer
from everwhile.models.asking import CapReached
from everwhile.modules.loader import load_world
from everwhile.sdk import DAY
from everwhile.testing import Rehearsal
from everwhile.worlds.village.senses import EARSHOT, SHOUT
from tests.minds.test_red_lines import DIRECTIONS
from tests.minds.troupe import Script, asynchronously, at_random, call, troupe

SECRET = "xyzzy"


@cache
def village(language="en"):
    return load_world("village", {"EVERWHILE_LANGUAGE": language})


def wandering(seed):
    dice = random.Random(seed)

    def answer(asked):
        forms = asked.form.narrowed()["anyOf"]
        walks = [it for it in forms if it["properties"]["tool"]["enum"] == ["walk"]]
        return at_random(dice, {"anyOf": forms + walks * 6}, lambda: "Nice weather.")

    return Script(answer)


def position(it, name):
    root = it.running.stage.observe(Viewer(name), {"root": "self"})[0]["root"]
    at = root["components"]["village.position"]
    return at["x"], at["y"]


@settings(max_examples=12)
@given(st.integers(0, 999), st.sampled_from(["say", "shout", "whisper"]), st.integers(1, 90))
def test_a_secret_told_out_of_earshot_is_in_no_absent_residents_prompt(seed, manner, seconds):
    async def play():
        async with troupe(village(), model := wandering(seed)) as it:
            await it.live(0.1)
            places = (await it.type("ada", "look")).result["choices"]["walk.place"]
            await it.type("ada", f"walk {places[seed % len(places)]}")
            await it.live(seconds / 3600)
            beside = (await it.type("ada", "look")).result["choices"].get("person", ["Maren"])
            spot, reach = position(it, "ada"), SHOUT if manner == "shout" else EARSHOT
            near = {name for name in it.cast.minds if dist(spot, position(it, name)) <= reach}
            target = beside[0] if manner == "whisper" else ""
            told = await it.type("ada", f"{manner} {target} {SECRET}")
            await it.live(1)
        knowing = {asked.name for asked in model.asked if SECRET in asked.whole}
        assert knowing <= (near & {target} if target else near)
        assert knowing or not (told.ok and (target or told.result.get("hearers")))

    asyncio.run(play())


@pytest.mark.parametrize("language", ["en", "zh"])
@asynchronously
async def test_the_villages_prompts_direct_nobody_and_every_legal_call_is_accepted(language):
    async with troupe(village(language), model := wandering(1)) as it:
        await it.live(1)
    assert not [found[0] for one in model.asked if (found := re.search(DIRECTIONS, one.whole))]
    refused = [one.outcome for one in it.decisions if not one.outcome.ok]
    assert all(one.detail["reason"] == "precondition" for one in refused)
    assert len(refused) < len(it.decisions) / 10


@asynchronously
async def test_a_sleeper_makes_no_call_and_is_up_in_the_morning():
    def answer(asked):
        may_sleep = "sleep()" in asked.latest
        return call("sleep", 1) if may_sleep else call(minutes=120)

    async with troupe(village(), model := Script(answer)) as it:
        await it.live(16.5)
        calls = len(model.asked)
        await it.live(4)
        assert len(model.asked) == calls
        await it.live(4)
    assert {one.name for one in model.asked[calls:]} == {*village().definition.residents}


@asynchronously
async def test_with_no_model_the_residents_are_there_asleep():
    async with troupe(village(), None) as it:
        await it.type("ada", "walk inn")
        await it.live(1)
        assert "Maren (asleep)" in (await it.type("ada", "look")).prose


def test_the_villages_clock_stands_still_while_no_server_runs_it():
    world = Rehearsal(village())
    before = (ada := world.join("ada")).do("look")
    world.now += 3 * DAY + 5_000_000
    world.restart()
    after = ada.do("look")
    assert (after["day"], after["hour"]) == (before["day"], before["hour"])


@asynchronously
async def test_at_the_cap_villagers_doze_but_answer_to_their_names_and_are_seen_to_think():
    def answer(asked):
        if asked.errand.player is None:
            raise CapReached("cap", "The cap is reached.", round(time.time() * 1000) + DAY)
        return call("say", text="Mm? Soup is on.")

    async with troupe(village(), Script(answer)) as it:
        await it.type("ada", "walk inn")
        await it.live(0.5)
        assert "allowance is spent" in (await it.type("ada", "look")).prose
        await it.type("ada", "say Maren, are you awake?")
        await it.cast.settle()
        thinks, says = (await it.type("ada", "look")).missed
    assert thinks.startswith("Maren")
    assert "Soup is on" in says


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_line_that_the_dice_might_put_in_a_prompt_directs(language):
    assert not re.findall(DIRECTIONS, repr(village(language).data))

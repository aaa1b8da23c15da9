"""Minds that are overtaken: by a freeze, an edit, the cap, or a person."""

import asyncio
import time

from everwhile.doors.residents import housed
from everwhile.driver.exchange import Caller
from everwhile.driver.lineup import Planner
from everwhile.driver.running import open_world
from everwhile.driver.wall_clock import HeldClock
from everwhile.models.asking import CapReached
from everwhile.modules.loader import load_world
from everwhile.sdk import HOUR
from tests.minds.troupe import HAMLET, Script, Troupe, asynchronously, call, folder_of, troupe


def capped(reason="cap"):
    return CapReached(reason, "It is spent.", round(time.time() * 1000) + HOUR)


async def as_admin(it, line):
    admin = Caller("ada", "text", admin=True)
    assert (await it.running.run(lambda: it.running.stage.gate.type(admin, line))).ok


async def edit(it, folder, text):
    folder_of(folder, text)
    await it.running.swaps.change(Planner.reloaded, consent=False)
    await it.household.follow_the_files()


def before_each_line(mind, happening):
    act = mind._session.act

    async def slowly(line):
        await happening(line)
        return await act(line)

    mind._session.act = slowly


@asynchronously
async def test_no_call_begins_in_a_frozen_world_and_none_is_forgotten(hamlet):
    async with troupe(hamlet, model := Script()) as it:
        await it.type("ada", "say Ida, hello")
        await as_admin(it, "freeze")
        await it.cast.settle()
        assert not model.asked
        await as_admin(it, "thaw")
        await it.cast.settle()
    assert {(one.name, one.errand.player) for one in model.asked} == {
        ("Ida", "ada"),
        ("Joss", None),
    }


@asynchronously
async def test_minds_still_wake_after_their_budget_is_edited(hamlet):
    async with troupe(hamlet, model := Script(lambda _: call(minutes=1))) as it:
        await it.live(1)
        await edit(it, hamlet, HAMLET + "decisions_an_hour: 20\n")
        model.asked.clear()
        await it.live(1)
    assert {one.name for one in model.asked} == {"Ida", "Joss"}


@asynchronously
async def test_a_resident_who_is_edited_out_does_not_finish_their_thought(hamlet):
    async def answer(asked):
        if asked.name == "Ida":
            return call()
        thinking.set()
        await edited.wait()
        return call("say", text="I am still here.")

    thinking, edited = asyncio.Event(), asyncio.Event()
    async with troupe(hamlet, Script(answer)) as it:
        settling = asyncio.create_task(it.cast.settle())
        await thinking.wait()
        await edit(it, hamlet, HAMLET.partition("  Joss: {a")[0])
        edited.set()
        await settling
        assert not it.events(".say")


@asynchronously
async def test_a_mind_that_is_lying_down_as_the_rest_ends_gets_up_too(hamlet):
    def answer(_):
        if len(model.asked) == 1:
            raise capped()
        return call()

    async def doze():
        it.cast.rests_until = 0
        it.cast.stir()
        await it.type("ada", "look")

    async with troupe(hamlet, model := Script(answer, concurrency=1)) as it:
        it.cast.minds["Joss"].doze = doze
        await it.live(1)
    assert {one.resident for one in it.decisions} == {"Ida", "Joss"}


@asynchronously
async def test_the_cap_does_not_rest_a_resident_whose_model_is_free(hamlet):
    def refuse(_):
        raise capped()

    models = {"Ida": Script(refuse), "Joss": Script(lambda _: call(minutes=30))}
    async with (
        open_world(load_world(hamlet), "memory", clock=HeldClock) as running,
        housed(running, lambda name, _: models[name]) as household,
    ):
        await Troupe(running, household).live(2)
    assert len(models["Ida"].asked) == 1
    assert len(models["Joss"].asked) == 5


@asynchronously
async def test_a_player_whose_share_is_spent_cannot_keep_a_resident_from_deciding(hamlet):
    async def answer(asked):
        if asked.errand.player:
            raise capped("share")
        if asked.name == "Ida" and len(model.asked) < 12:
            await it.type("ada", "say Ida, hello")
        return call(minutes=30)

    async with troupe(hamlet, model := Script(answer)) as it:
        await it.type("ada", "say Ida, hello")
        await it.live(0.2)
        assert "allowance" in (await it.type("ada", "look")).missed[-1]
    own = [one for one in model.of("Ida") if not one.errand.player]
    assert len(own) == len([one for one in it.decisions if one.resident == "Ida"]) > 0


@asynchronously
async def test_a_person_who_speaks_as_a_mind_looks_about_gets_its_first_and_only_call(hamlet):
    async def speak_once(_):
        if not it.events(".say"):
            await it.type("ada", "say Ida, hello")

    async with troupe(hamlet, model := Script()) as it:
        before_each_line(it.cast.minds["Ida"], speak_once)
        await it.cast.settle()
    assert [one.errand.player for one in model.of("Ida")] == ["ada"]


@asynchronously
async def test_closing_waits_for_a_cancelled_call_to_be_counted(hamlet):
    async def answer(_):
        thinking.set()
        try:
            await asyncio.Event().wait()
        finally:
            for _ in range(20):
                await asyncio.sleep(0)
            counted.set()

    thinking, counted = asyncio.Event(), asyncio.Event()
    async with troupe(hamlet, Script(answer, concurrency=1)) as it:
        living = asyncio.create_task(it.cast.run())
        await thinking.wait()
        living.cancel()
        await it.cast.close()
        assert counted.is_set()


@asynchronously
async def test_the_longest_speech_is_heard_to_its_end_and_its_quotes_are_closed(hamlet):
    async with troupe(hamlet, model := Script()) as it:
        await it.type("ada", "say Hear " + '"' * 580 + " me, Ida")
        await it.cast.settle()
    asked = model.of("Ida")[0]
    assert asked.errand.player == "ada"
    assert asked.latest.endswith(' me, Ida"')


@asynchronously
async def test_a_long_note_can_still_be_recalled(hamlet):
    async with troupe(hamlet, model := Script()) as it:
        await it.type("Ida", "note The brass lamp on the green: " + "这盏灯不是我们的。" * 20)
        await it.cast.settle()
    assert "Your note: The brass lamp" in model.of("Ida")[0].latest

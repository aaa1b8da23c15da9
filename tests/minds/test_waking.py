import asyncio
import time

import pytest

from everwhile.driver.lineup import Planner
from everwhile.minds.attention import BURST, MAX_EXCHANGES
from everwhile.models.asking import CapReached
from everwhile.sdk import MINUTE
from tests.minds.troupe import HAMLET, Script, asynchronously, call, folder_of, troupe


@asynchronously
async def test_a_mind_left_alone_wakes_only_at_the_times_that_it_chose(hamlet):
    minutes = {"Ida": 45, "Joss": 700}
    async with troupe(hamlet, Script(lambda asked: call(minutes=minutes[asked.name]))) as it:
        await it.live(3)
    times = [one.time for one in it.decisions if one.resident == "Ida"]
    assert [round((when - times[0]) / MINUTE) for when in times] == [0, 45, 90, 135, 180]
    assert len(it.decisions) == len(times) + 1


@asynchronously
async def test_a_resident_who_waits_for_hours_is_still_there_to_be_spoken_to(hamlet):
    async with troupe(hamlet, model := Script()) as it:
        await it.live(3)
        await it.type("ada", "say Joss, are you there?")
        await it.cast.settle()
    assert model.of("Joss")[-1].errand.player == "ada"


@asynchronously
async def test_two_residents_who_always_answer_fall_silent(hamlet):
    def answer(asked):
        is_opening = asked.name == "Ida" and len(model.of("Ida")) == 1
        hears = "says," in asked.latest.partition("Just now")[2]
        return call("say", text="Ida and Joss, what?") if hears or is_opening else call()

    async with troupe(hamlet, model := Script(answer)) as it:
        await it.live(8)
        assert 4 < len(it.events(".say")) <= 2 * (MAX_EXCHANGES + 1)


@asynchronously
async def test_the_most_restless_mind_keeps_to_the_hourly_budget(hamlet):
    async with troupe(hamlet, model := Script(lambda _: call("say", 1, text="Ida, Joss!"))) as it:
        await it.live(10)
    assert 60 < len(model.of("Ida")) <= 7 * 10 + BURST


@asynchronously
async def test_minds_think_at_the_same_time(hamlet):
    both = asyncio.Barrier(2)

    async def meet(_):
        await asyncio.wait_for(both.wait(), 10)
        return call()

    async with troupe(hamlet, Script(meet)) as it:
        await it.cast.settle()
    assert len(it.decisions) == 2


@asynchronously
async def test_a_person_is_served_before_the_queue_and_the_call_under_way(tmp_path):
    crowd = HAMLET + "".join(f"  {it}: {{about: You idle.}}\n" for it in ("Kit", "Lou", "Max"))

    async def answer(asked):
        if len(model.asked) == 1:
            await it.type("ada", "say Max, a word with you")
            await asyncio.Event().wait()
        return call()

    async with troupe(folder_of(tmp_path, crowd), model := Script(answer, concurrency=1)) as it:
        await it.live(0.1)
    assert [(one.name, one.errand.player) for one in model.asked[:2]] == [
        ("Ida", None),
        ("Max", "ada"),
    ]
    assert {one.resident for one in it.decisions} == {"Ida", "Joss", "Kit", "Lou", "Max"}


@pytest.mark.parametrize("share_is_spent", [False, True])
@asynchronously
async def test_at_the_cap_residents_rest_and_answer_only_people(hamlet, share_is_spent):
    def answer(asked):
        if asked.errand.player is None or share_is_spent:
            raise CapReached("cap", "The cap is reached.", round(time.time() * 1000) + 60 * MINUTE)
        return call("say", 1, text="Yes?")

    async with troupe(hamlet, model := Script(answer, concurrency=1)) as it:
        await it.live(5)
        assert len(model.asked) == 1
        await it.type("ada", "say Ida, hello")
        await it.cast.settle()
        heard = (await it.type("ada", "look")).missed
        assert ("allowance" if share_is_spent else '"Yes?"') in heard[-1]
        await it.live(1)
        assert len(model.asked) == 2
        it.cast.rests_until, model.answer = 0, lambda _: call()
        await it.live(1)
        assert {one.name for one in model.asked[2:]} == {"Ida", "Joss"}


@asynchronously
async def test_prompts_keep_their_beginning_and_stop_growing(hamlet):
    def chatter(asked):
        return call("say", 15, text=f"Ida and Joss, this is remark {len(model.asked)} of today.")

    async with troupe(hamlet, model := Script(chatter)) as it:
        await it.live(48)
    prompts = model.of("Ida")
    assert len({one.prompt.system for one in prompts}) == 1
    early, late = (max(len(it.whole) for it in part) for part in (prompts[:40], prompts[-40:]))
    assert late < 1.05 * early


@asynchronously
async def test_residents_follow_edits_to_a_live_worlds_file(hamlet):
    async with troupe(hamlet, model := Script(lambda _: call(minutes=30))) as it:
        await it.live(0.1)
        folder_of(
            hamlet, HAMLET.replace("keep bees", "keep wasps").replace("  Joss: {a", "  Kit: {a")
        )
        await it.running.swaps.change(Planner.reloaded, consent=False)
        await it.household.follow_the_files()
        model.asked.clear()
        await it.live(1)
    assert {one.name for one in model.asked} == {"Ida", "Kit"}
    assert "keep wasps" in model.of("Ida")[0].prompt.system


@asynchronously
async def test_a_resident_in_disremembered_fights_with_its_verbs_and_its_looks(tmp_path):
    text = "extends: disremembered\ndecisions_an_hour: 600\nresidents: {Sable: {about: You roam.}}"

    def answer(asked):
        forms = {it["properties"]["tool"]["enum"][0]: it for it in asked.form.narrowed()["anyOf"]}
        if foes := forms["attack"]["properties"].get("creature"):
            return call("attack", 1, creature=foes["enum"][0])
        assert forms["travel"]["properties"]["exit"] == {"enum": ["east", "north"]}
        return call("travel", 1, exit="east")

    async with troupe(folder_of(tmp_path, text), Script(answer)) as it:
        await it.live(0.06)
        assert it.events(".slain")[0].actor.id == "Sable"

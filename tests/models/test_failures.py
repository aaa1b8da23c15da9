import asyncio
import json
import logging
import socket
import time
import traceback

import pytest

from everwhile.cli.model_options import ModelOptions, open_models
from everwhile.models.asking import BrokenOff, ModelFailed
from tests.models.errands import ERRAND, FORM, GREET, PROMPT, WIRES, asking
from tests.stand_in import SILENCE, Broken, Cut, Fail

pytestmark = pytest.mark.anyio
AS_TEXT = json.dumps(GREET)
KEY = "a-very-secret-key"


@pytest.mark.parametrize(
    "answer",
    [
        AS_TEXT,
        f"Sure {{thing}}!\n```json\n{AS_TEXT}\n```\nAnything else?",
        f'<think>Perhaps {{"tool": "wait"}}.</think>\n{AS_TEXT}',
        f'Perhaps {{"tool": "wait"}}.</think>\n{AS_TEXT}',
        f'<tool_call>{{"name": "decide", "arguments": {AS_TEXT}}}</tool_call>',
        Cut(f"{AS_TEXT} And then"),
    ],
)
async def test_an_object_written_in_place_of_the_tool_call_is_accepted(answer):
    async with asking(answer, provider="openai") as it:
        assert await it.decide() == GREET
    assert it.total.calls == 1


@pytest.mark.parametrize("provider", WIRES)
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("", "empty"),
        (Cut('{"thought": "A gu'), "truncated"),
        ("I would greet her.", "nonsense"),
        (Fail(429), "busy"),
        (Fail(500), "server"),
    ],
)
async def test_a_fault_gets_three_attempts_and_a_status(provider, fault, reason):
    async with asking(fault, fault, fault, fault, GREET, provider=provider) as it:
        with pytest.raises(ModelFailed) as failed:
            await it.decide()
        assert (failed.value.reason, len(it.asked)) == (reason, 3)
        assert (it.states[0], it.models.status.state) == ("retrying", "failing")
        assert await it.decide() == GREET
    assert (it.total.calls, it.total.failed, it.models.status.state) == (5, 4, "ok")


@pytest.mark.parametrize(
    "answer", ['{"tool": "wait", "n": NaN}', r'{"tool": "wait", "n": "\ud800"}', '{"a":' * 9999]
)
async def test_json_that_could_not_be_logged_is_nonsense(answer):
    async with asking(answer, GREET) as it:
        assert await it.decide() == GREET


async def test_a_model_is_told_why_its_answer_did_not_fit():
    async with asking({"tool": "fly"}, {"tool": "swim"}, GREET) as it:
        await it.decide()
    first, said, advice = it.asked[2].messages
    assert (first, said) == (it.asked[0].messages[0], ("assistant", '{"tool": "swim"}'))
    assert "There is no such tool." in advice[1]


async def test_an_answer_that_was_cut_off_gets_more_room_and_a_thinker_keeps_it():
    async with asking(Cut('{"tho'), Cut("<think>Well, now"), GREET) as it:
        await it.decide()
        await it.decide()
    assert [asked.max_tokens for asked in it.asked] == [100, 200, 2248, 2148]


@pytest.mark.parametrize("provider", WIRES)
async def test_a_long_retry_after_stops_all_calls_until_then(provider):
    async with asking(Fail(429, headers={"Retry-After": "600"}), GREET, provider=provider) as it:
        for _ in range(2):
            with pytest.raises(ModelFailed):
                await it.decide()
    assert len(it.asked) == 1
    assert it.models.status.until > (time.time() + 300) * 1000


async def test_calls_that_were_queued_heed_a_retry_after_too():
    async with asking(Fail(429, headers={"Retry-After": "600"}), GREET, provider="ollama") as it:
        results = await asyncio.gather(it.decide(), it.decide(), return_exceptions=True)
    assert ([result.reason for result in results], len(it.asked)) == (["busy", "busy"], 1)


async def test_a_short_retry_after_is_waited_out():
    async with asking(Fail(429, headers={"Retry-After": "0.05"}), GREET) as it:
        assert await it.decide() == GREET
    assert it.states == ["retrying", "ok"]


@pytest.mark.parametrize("provider", WIRES)
@pytest.mark.parametrize(("status", "reason"), [(401, "key"), (402, "credit"), (404, "not_found")])
async def test_what_will_not_mend_fails_at_once_and_shows_no_key(
    provider, status, reason, monkeypatch, caplog
):
    monkeypatch.setenv("EVERWHILE_MODEL_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    async with asking(Fail(status, f"No, {KEY}\x1b[2J."), provider=provider) as it:
        with pytest.raises(ModelFailed) as failed:
            await it.decide()
    assert (failed.value.reason, len(it.asked)) == (reason, 1)
    shown = "".join(traceback.format_exception(failed.value)) + repr(it.models.status) + caplog.text
    assert "No, [key]" in shown
    assert KEY not in shown
    assert "\x1b" not in shown


async def test_a_call_that_times_out_is_counted_as_if_it_had_run():
    async with asking(SILENCE, provider="openai", model_timeout=0.05) as it:
        with pytest.raises(ModelFailed) as failed:
            await it.decide()
    assert failed.value.reason == "timeout"
    assert (it.total.failed, it.total.output_tokens) == (3, 300)
    assert it.total.cost > 0


async def test_a_cancelled_call_is_counted_too():
    async with asking(SILENCE, provider="openai") as it:
        arrived, loop = asyncio.Event(), asyncio.get_running_loop()
        it.server.script = lambda asked: loop.call_soon_threadsafe(arrived.set) and SILENCE
        call = asyncio.create_task(it.decide())
        await arrived.wait()
        call.cancel()
        await asyncio.wait([call])
    assert call.cancelled()
    assert (it.total.calls, it.total.output_tokens) == (1, 100)


async def test_a_server_that_is_not_running_is_named_and_costs_nothing():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/v1"
        async with open_models(ModelOptions(model="openai:any", model_url=url)) as models:
            with pytest.raises(ModelFailed, match=f"Nothing answers at {url}"):
                await models.pick("resident").fill(PROMPT, FORM, ERRAND)
    assert models.ledger.total.tokens == 0


@pytest.mark.parametrize("streamed", [False, True])
async def test_an_error_or_a_page_sent_with_status_200_is_not_an_answer(streamed):
    shown = []
    async with asking(Fail(200, "Upstream is down.")) as it:
        with pytest.raises(ModelFailed):
            await it.model.write(PROMPT, ERRAND, shown.append if streamed else None)
    assert shown == []


@pytest.mark.parametrize("provider", WIRES)
@pytest.mark.parametrize("ending", [Broken, Cut])
async def test_a_stream_that_ends_early_after_text_was_shown_is_not_begun_again(provider, ending):
    shown = []
    async with asking(Broken(""), ending("It was a dark"), "Another.", provider=provider) as it:
        with pytest.raises(BrokenOff) as broken:
            await it.model.write(PROMPT, ERRAND, shown.append)
    assert broken.value.partial == "".join(shown) == "It was a dark"
    assert len(it.asked) == 2


async def test_prose_that_nobody_has_seen_is_written_again_with_more_room():
    async with asking(Cut("It was a dark"), "It was a dark night.") as it:
        assert await it.model.write(PROMPT, ERRAND) == "It was a dark night."


async def test_thinking_is_kept_out_of_a_stream():
    shown = []
    async with asking("\n<think>What to say?</think>\n\nGood evening.") as it:
        assert await it.model.write(PROMPT, ERRAND, shown.append) == "Good evening."
    assert "".join(shown) == "Good evening."


async def test_a_reader_s_own_error_is_not_blamed_on_the_model():
    async with asking("Good evening.") as it:
        with pytest.raises(ZeroDivisionError):
            await it.model.write(PROMPT, ERRAND, lambda text: 1 / 0)
    assert it.states == []

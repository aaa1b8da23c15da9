import asyncio
import time
from contextlib import closing

import pytest

from everwhile.cli.model_options import open_models
from everwhile.driver.control import Control
from everwhile.log.sqlite import SqliteLog
from everwhile.models.asking import CapReached, Errand
from everwhile.models.book import Book
from everwhile.models.cap import Cap
from everwhile.models.config import Config, Limits, spending_file, write_config
from everwhile.models.ledger import Ledger, Tally, day_of, summed, total_of
from everwhile.models.providers import SetupError
from tests.models.errands import ERRAND, FORM, GREET, PROMPT, asking, options_for

pytestmark = pytest.mark.anyio
WORDY = {**GREET, "thought": "Hm. " * 90}
NOON = 20_000.5 * 86_400


@pytest.fixture
def book():
    with closing(Book(spending_file())) as opened:
        yield opened


async def spend(cap, tokens, player=None):
    await cap.settle(await cap.reserve(tokens, player), tokens)


async def test_calls_at_once_use_the_cap_up_and_do_not_pass_it(book):
    write_config(Config(cap=Limits(2000, for_players=0)))
    async with asking(WORDY, provider="openai") as it:
        results = await asyncio.gather(*(it.decide() for _ in range(30)), return_exceptions=True)
    assert {type(result) for result in results} == {dict, CapReached}
    assert 1200 < it.total.tokens <= 2000
    assert book.counted(day_of(time.time())).in_all == it.total.tokens
    assert it.states == ["capped"]


async def test_a_call_that_is_cancelled_while_it_reserves_takes_nothing_from_the_cap(book):
    def limits():
        loop.call_soon_threadsafe(reserving.cancel)
        return Limits()

    loop, cap = asyncio.get_running_loop(), Cap(book, limits, lambda: NOON)
    reserving = asyncio.create_task(cap.reserve(5000, None))
    await asyncio.wait([reserving])
    assert reserving.cancelled()
    await spend(cap, 1)
    assert book.counted(day_of(NOON)).in_all == 1


async def test_a_second_run_finds_the_cap_as_the_first_left_it():
    async with asking(WORDY, provider="openai", model_cap="1200") as it:
        await asyncio.gather(*(it.decide() for _ in range(9)), return_exceptions=True)
        calls = len(it.asked)
        options = options_for(it.server, "claude", model_cap="1200")
        async with open_models(options, Ledger("another")) as beside:
            with pytest.raises(CapReached):
                await beside.pick("resident").fill(PROMPT, FORM, ERRAND)
    assert len(it.asked) == calls > 0


async def test_raising_the_cap_needs_no_restart():
    write_config(Config(cap=Limits(0)))
    async with asking(GREET, provider="openai") as it:
        with pytest.raises(CapReached):
            await it.decide()
        write_config(Config())
        assert await it.decide() == GREET
    assert it.states == ["capped", "ok"]


async def test_a_free_model_has_no_cap():
    async with asking(GREET, model_cap="0") as it:
        assert await it.decide() == GREET


async def test_players_keep_their_part_and_each_has_a_share_of_it(book):
    cap = Cap(book, Limits, lambda: NOON)
    await spend(cap, 1_500_000)
    await spend(cap, 100_000, "Ada")
    for player, reason in [(None, "cap"), ("ADA", "share")]:
        with pytest.raises(CapReached) as reached:
            await spend(cap, 1, player)
        assert reached.value.reason == reason
    for player in ["Bo", "Cy", "Di", "Ed"]:
        await spend(cap, 100_000, player)
    with pytest.raises(CapReached, match="cap of 2,000,000"):
        await spend(cap, 1, "Flo")


async def test_the_cap_starts_again_at_midnight_and_survives_a_crash(book):
    now = NOON
    await Cap(book, Limits, lambda: now).reserve(1_500_000, None)  # and never settled
    cap = Cap(book, Limits, lambda: now)
    with pytest.raises(CapReached) as reached:
        await spend(cap, 1)
    now = reached.value.until / 1000
    assert now == NOON + 43_200
    await spend(cap, 1_500_000)


async def test_a_server_that_reports_no_usage_is_counted_by_estimate():
    async with asking(GREET, provider="openai", server={"reports_usage": False}) as it:
        await it.decide()
    assert it.total.input_tokens > 0
    assert it.total.output_tokens > 0


async def test_no_paid_model_starts_where_spending_cannot_be_counted(own_config):
    (own_config / "spending.sqlite").mkdir(parents=True)
    with pytest.raises(SetupError, match="cannot be counted"):
        async with asking(GREET, provider="openai"):
            pass


async def test_a_world_s_ledger_is_kept_in_its_control_stream(tmp_path):
    for _ in range(2):
        with closing(SqliteLog(tmp_path / "control.sqlite")) as log:
            ledger = Ledger("village", Control(log, lambda: 0))
            async with asking(GREET, ledger=ledger) as it:
                await it.decide()
                await it.decide()
                await it.decide(Errand("resident", "Tom", "Ada"))
            entries, events = await ledger.entries(), log.head
    calls = {names: it.calls for names, it in summed(entries, "resident", "player").items()}
    assert calls == {("Maud", ""): 4, ("Tom", "Ada"): 2}
    assert events == 3  # its seed, and one a run


async def test_worlds_share_a_model_and_keep_their_own_ledgers(book):
    async with asking(GREET, ledger=Ledger("village")) as it:
        other = it.models.charging(Ledger("city"))
        await it.decide()
        for _ in range(2):
            await other.pick("resident").fill(PROMPT, FORM, ERRAND)
    calls = {names: it.calls for names, it in summed(book.spending(), "world").items()}
    assert calls == {("city",): 2, ("village",): 1}


async def test_what_could_not_be_saved_is_saved_the_next_time(book, own_config):
    ledger = Ledger("village", book)
    ledger.record("a:b", ERRAND, Tally(calls=1))
    own_config.write_text("in the way")
    await ledger.flush()
    own_config.unlink()
    ledger.record("a:b", ERRAND, Tally(calls=1))
    await ledger.flush()
    assert total_of(book.spending()).calls == 2

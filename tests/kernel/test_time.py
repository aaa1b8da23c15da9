import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.driver import wall_clock
from everwhile.sdk import Curve, constant, exponential, linear, power_law, step
from everwhile.sdk.curves import Reading
from tests.workshop import curves, histories, open_workshop, play

FALLING = ("Linear", 1, -0.001)


@pytest.mark.parametrize(
    ("curve", "expected"),
    [
        (constant(), 80),
        (linear(per_second=-10), 55),
        (exponential(half_life=1250), 20),
        (power_law(scale=2500, exponent=2), 20),
        (step(interval=1000, delta=3), 86),
    ],
)
def test_each_curve_has_its_value_after_two_and_a_half_seconds(curve, expected):
    assert Reading(80, 2500, curve, None, None).value() == pytest.approx(expected)


def test_bounds_clamp_a_value_and_put_targets_out_of_reach():
    rising = Reading(1, 0, linear(per_second=1), 0, 5)
    assert (rising.value(60_000), rising.time_until(5), rising.time_until(6)) == (5, 4000, None)
    assert rising.time_until(0.5) is None
    assert Reading(1, 0, exponential(half_life=10), 0, None).time_until(0) is None


@given(curves, st.floats(1, 99), st.integers(0, 5000))
def test_a_solved_crossing_is_where_the_curve_crosses(curve, target, age):
    reading = Reading(50, age, Curve(*curve), None, None)
    if wait := reading.time_until(target):
        before, after = reading.value(wait - 0.5), reading.value(wait + 0.5)
        assert min(before, after) <= target <= max(before, after)


def as_a_client_would(timed, now):
    """The protocol's table of curves, written apart from the engine's."""
    if timed["paused"]:
        return timed["value"]
    value, t = timed["waterline"]["value"], now - timed["waterline"]["at"]
    match timed["curve"]:
        case {"Linear": {"rate_per_ms": rate}}:
            value += rate * t
        case {"Exponential": {"half_life": half_life}}:
            value *= 0.5 ** (t / half_life)
        case {"PowerLaw": {"scale": scale, "exponent": exponent}}:
            value /= (1 + t / scale) ** exponent
        case {"Step": {"interval": interval, "delta": delta}}:
            value += delta * math.floor(t / interval)
    return min(max(value, timed["bounds"]["floor"]), timed["bounds"]["ceiling"])


def fuel(player, entity, timed="value"):
    return player.observe({"root": entity, "timed": timed})["components"]["test.thing"]["fuel"]


@settings(max_examples=60)
@given(histories, st.integers(0, 3000))
def test_a_curve_sent_to_a_client_stays_right_after_any_pauses_and_rates(history, wait):
    world, players = open_workshop()
    play(world, players, history)
    players["ada"].do('work [["cancel", 0], ["cancel", 1], ["cancel", 2]]')
    admin = world.join("cy", admin=True)
    sent = {
        it: fuel(admin, it, "curve") for it in world.world.state.store.tables["test.thing"].rows
    }
    world.advance(wait)
    for entity, timed in sent.items():
        one_step = 2 * ("Step" in timed["curve"])  # clocks round to whole milliseconds
        assert as_a_client_would(timed, world.now) == pytest.approx(
            fuel(admin, entity), abs=0.25 + one_step
        )


def do(player, *steps):
    player.do(f"work {json.dumps(steps)}")


def test_overlapping_pauses_count_once_and_rates_multiply():
    world, players = open_workshop()
    ada = players["ada"]
    do(ada, ["make", 0, "ada", ["tide"], False, FALLING])  # inside ada, so on her clock too
    for clock, rate, paused, expected in [
        ("tide", 1, False, 49),
        ("account:ada", 1, True, 49),
        ("world", 1, True, 49),
        ("account:ada", 1, False, 49),
        ("world", 2, False, 47),
        ("tide", 3, False, 41),
        ("account:bo", 1, True, 35),
    ]:
        do(ada, ["clock", clock, rate, paused])
        world.advance(1000)
        assert fuel(ada, 4) == pytest.approx(expected)


def test_a_value_does_not_jump_when_it_moves_to_a_clock_with_another_past():
    world, players = open_workshop()
    ada = players["ada"]
    do(ada, ["make", 0, "ada", [], False, FALLING], ["clock", "account:bo", 1, True])
    world.advance(5000)
    do(ada, ["move", 0, 2])  # into bo
    world.advance(5000)
    assert fuel(ada, 4) == pytest.approx(45)
    do(ada, ["move", 0, 1])
    world.advance(1000)
    assert fuel(ada, 4) == pytest.approx(44)


def test_wall_time_runs_on_when_the_system_clock_steps_back(monkeypatch):
    system, steady = [5_000], [0]
    monkeypatch.setattr(wall_clock.time, "time_ns", lambda: system[0] * 10**6)
    monkeypatch.setattr(wall_clock.time, "monotonic_ns", lambda: steady[0] * 10**6)
    now = wall_clock.WallClock()
    assert now() == 5_000
    system[0], steady[0] = 1_000, 10
    assert now() == 5_010
    restarted = wall_clock.WallClock(not_before=5_010)
    system[0], steady[0] = 1_020, 30
    assert restarted() == 5_030
    system[0] = 9_000
    assert now() == 9_000

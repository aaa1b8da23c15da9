import copy
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from everwhile.kernel.state import State
from everwhile.log.recovery import recover, save_snapshot
from tests.workshop import everything, histories, open_workshop, play


def replayed(log):
    state = State()
    state.replay(log.read())
    return state


@settings(max_examples=80)
@given(histories, st.sampled_from(["everywhere", "place", "own"]))
def test_replay_equals_live_state(history, perception):
    world, players = open_workshop(perception)
    play(world, players, history)
    assert everything(replayed(world.log)) == everything(world.world.state)


@settings(max_examples=60)
@given(histories, st.floats(0, 1))
def test_a_snapshot_and_its_tail_equal_a_full_replay(history, share):
    world, players = open_workshop()
    play(world, players, history)
    cut = max(1, int(world.log.head * share))
    save_snapshot(world.log, recover(world.log, upto=cut)[0])
    state, tail = recover(world.log)
    assert tail == world.log.head - cut
    assert everything(state) == everything(replayed(world.log))


@settings(max_examples=50)
@given(histories, histories)
def test_undoing_what_was_not_durable_restores_everything(durable, lost):
    world, players = open_workshop()
    play(world, players, durable)
    kernel = world.world
    before, mark = copy.deepcopy(everything(kernel.state)), kernel.recorder.mark()
    for who, steps, wait in lost:
        world.stage.gate.type(players[who].caller, f"work {json.dumps(steps)}")
        kernel.recorder.advance(kernel.recorder.now + wait)
        kernel.run_due_job()
    kernel.recorder.undo_to(mark)
    kernel.state.jobs.requeue()
    assert everything(kernel.state) == before
    assert kernel.recorder.events == []


def test_a_damaged_or_foreign_snapshot_is_passed_over():
    (world, _), (other, players) = open_workshop(), open_workshop("own")
    players["ada"].do("time")
    other.advance(1)
    save_snapshot(other.log, recover(other.log, upto=3)[0])
    save_snapshot(world.log, world.world.state)
    good = world.log.load_snapshot()
    for bad in (b"", good[:-1], good[:40] + b"?" + good[41:], other.log.load_snapshot()):
        world.log.save_snapshot(bad)
        state, tail = recover(world.log)
        assert tail == world.log.head
        assert everything(state) == everything(world.world.state)

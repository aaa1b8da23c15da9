import json

from everwhile.kernel.visibility import Viewer
from tests.workshop import open_workshop


def plan(player, after, key=0, clock="world", steps=(("tell", "ada"),)):
    player.do(f"work {json.dumps([['later', after, key, clock, steps]])}")


def test_a_job_runs_once_across_restarts():
    world, players = open_workshop()
    ada = players["ada"]
    plan(ada, 1000)
    world.advance(999)
    world.restart()
    assert ada.heard() == []
    world.advance(1)
    world.restart()
    world.advance(5000)
    assert ada.heard() == ["secret-of-ada"]


def test_a_job_waits_while_the_world_is_frozen_even_if_it_was_due():
    world, players = open_workshop()
    admin = world.join("bo", admin=True)
    plan(admin, 1000)
    world.now += 2000  # as when the server was down
    world.restart()
    admin.do("freeze")
    world.advance(60_000)
    assert not world.world.run_due_job()
    assert players["ada"].heard() == []
    admin.do("thaw")
    world.advance(1)
    assert players["ada"].heard() == ["secret-of-ada"]


def test_a_job_falls_due_on_its_own_clock():
    world, players = open_workshop()
    ada = players["ada"]
    plan(ada, 1000, clock="tide")
    ada.do('work [["clock", "tide", 1, true]]')
    world.advance(9000)
    ada.do('work [["clock", "tide", 2, false]]')
    world.advance(499)
    assert ada.heard() == []
    world.advance(1)
    assert len(ada.heard()) == 1


def test_a_key_replaces_or_cancels_its_job_and_the_earliest_runs_first():
    world, players = open_workshop()
    ada = players["ada"]
    for after, key in [(100, 0), (300, 0), (200, 1), (50, 2)]:
        plan(ada, after, key)
    ada.do('work [["cancel", 2]]')
    start = world.now
    world.advance(1000)
    assert [it.at - start for it in world.log.read() if it.kind == "job.done"] == [200, 300]


def test_a_failed_job_changes_nothing_is_not_retried_and_tells_only_admins_why():
    world, players = open_workshop()
    plan(players["ada"], 10, steps=[["tell", "ada"], ["crash"]])
    world.advance(5000)
    assert players["ada"].heard() == []
    (failed,) = [it for it in world.events(Viewer(admin=True)) if it["kind"] == "job.failed"]
    assert "ZeroDivisionError" in failed["payload"]["error"]
    assert "ZeroDivisionError" not in str(world.events(Viewer("ada")))

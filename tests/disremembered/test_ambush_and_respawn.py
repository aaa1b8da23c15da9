"""What creatures do when nobody tells them to."""

from everwhile.sdk import SECOND
from tests.disremembered.city import body, mentions, walk


def test_one_hollow_ambushes_after_four_seconds_and_goes_on_striking(city, wren):
    walk(wren, "east north")
    assert city.pending("ambush") == 2
    city.advance(4 * SECOND - 1)
    assert wren.heard() == []
    city.advance(1)
    (told,) = wren.heard()
    assert told.startswith("The hollow is upon you!")
    assert 24 <= body(wren)["hp"] <= 26
    city.advance(10 * SECOND)
    assert len(wren.heard()) == 1


def test_a_gentle_creature_never_ambushes(city, wren):
    wren.do("travel east")
    assert city.pending("ambush") == 0


def test_an_ambush_lapses_if_its_prey_has_walked_on(city, wren):
    walk(wren, "east north north")
    city.advance(10 * SECOND)
    assert wren.heard() == []


def test_striking_first_calls_off_every_ambush(city, wren):
    city.earn(wren, 200)
    walk(wren, "east north")
    assert wren.do("attack")["killed"]
    city.advance(10 * SECOND)
    assert wren.heard() == []


def test_logging_in_arms_one_ambush_a_creature_however_often(city, wren):
    walk(wren, "east north")
    wren.do("attack")
    wren.do("retreat")
    assert city.pending("ambush") == 0
    for _ in range(3):
        city.join("wren")
        city.advance(SECOND)
    assert city.pending("ambush") == 2
    city.advance(SECOND)
    assert mentions(wren.heard(), "upon you")


def test_a_start_around_a_citizen_arms_an_ambush(city, wren):
    walk(wren, "east north")
    wren.do("attack")
    wren.do("retreat")
    city.restart()
    city.advance(4 * SECOND)
    assert mentions(wren.heard(), "upon you")


def test_a_respawned_creature_ambushes_the_present_and_waits_for_the_absent(city, wren, tom):
    for player in (wren, tom):
        city.earn(player, 2000)
    walk(tom, "east north east east down")
    tom.do("attack")
    walk(wren, "east north east")
    wren.do("attack")
    city.advance(304 * SECOND)
    assert mentions(wren.heard(), "The revenant is upon you!")
    city.advance(400 * SECOND)
    assert not mentions(tom.heard(), "upon you")
    tom.do("look")
    city.advance(4 * SECOND)
    assert mentions(tom.heard(), "The keeper is upon you!")


def test_one_respawn_counted_from_the_first_kill_refills_the_room(city, wren):
    city.earn(wren, 100)
    wren.do("travel east")
    for _ in range(2):
        wren.do("attack")
        city.advance(29 * SECOND)
    assert (city.pending("respawn"), city.creatures("fogbank")) == (1, [])
    city.advance(2 * SECOND)
    assert [it["hp"] for it in city.creatures("fogbank")] == [8, 8]
    assert mentions(wren.heard(), "a wisp is left hanging")


def test_a_restart_fills_short_rooms_and_the_old_job_does_not_overfill_them(city, wren):
    city.earn(wren, 100)
    wren.do("travel east")
    wren.do("attack")
    city.restart()
    assert len(city.creatures("fogbank")) == 2
    city.advance(60 * SECOND)
    assert (len(city.creatures("fogbank")), wren.heard()) == (2, [])


def test_public_jobs_name_who_and_what(city, wren):
    me = wren.observe({"root": "self"})["id"]
    walk(wren, "east north")
    city.advance(4 * SECOND)
    jobs = {it["kind"]: it["payload"] for it in city.logged("job.scheduled")}
    assert jobs["disremembered.strike"] == {"creature": 17, "citizen": me, "actor": "wren"}
    assert jobs["disremembered.ambush"].keys() == {"creature", "citizen", "actor"}

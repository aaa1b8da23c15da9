import pytest

from everwhile.kernel.visibility import ANONYMOUS, Viewer
from everwhile.sdk import SECOND


def knows(village, player, words):
    everything = {"root": "here", "relations": {"contents": {"relations": {"contents": {}}}}}
    seen = [village.events(Viewer(player.name)), player.observe(everything), player.do("look")]
    return words in str(seen)


def test_a_whisper_reaches_one_person_and_others_see_only_that_it_was_made(village):
    maren, jory, fenn, odell = village.woken("Maren", "Jory", "Fenn", "Odell")
    maren.do("whisper Jory the swordfish is under the step")
    assert jory.heard() == ['Maren whispers to you, "the swordfish is under the step"']
    assert fenn.heard() == ["Maren whispers something to Jory."]
    assert [knows(village, it, "swordfish") for it in (jory, fenn, odell)] == [True, False, False]
    assert "swordfish" not in str(village.events(ANONYMOUS))


def test_speech_reaches_neither_the_absent_nor_the_sleeping_nor_those_who_come_later(village, ada):
    maren, jory = village.woken("Maren", "Jory")
    maren.do("say swordfish")
    village.gather("inn", ada)
    fenn = village.woken("Fenn")
    assert [knows(village, it, "swordfish") for it in (jory, ada, fenn)] == [True, False, False]


def test_a_walker_passes_out_of_earshot_along_a_curve(village, ada, bo):
    bo.do("walk pond")
    village.advance(2 * SECOND)
    near = bo.body["position.y"]
    ada.do("say swordfish")
    village.advance(8 * SECOND)
    ada.do("say marlin")
    assert bo.body["position.y"] - near == pytest.approx(20, abs=1)
    assert (knows(village, bo, "swordfish"), knows(village, bo, "marlin")) == (True, False)


def test_a_shout_carries_to_nearby_places_and_less_far_through_a_wall(village, ada):
    odell, ilse, tobin, sabine = village.woken("Odell", "Ilse", "Tobin", "Sabine")
    village.gather("gate", ada, odell)
    corvin = village.woken("Corvin")
    ada.do("shout Wolves")
    assert corvin.heard() == ['ada shouts from the gate, "Wolves"']
    assert [knows(village, it, "Wolves") for it in (sabine, ilse, tobin)] == [True, False, False]


def test_one_sees_less_far_at_night_unless_one_has_a_light(village, ada):
    assert "Odell (gate)" in ada.type("look").prose
    assert "Maren" not in ada.type("look").prose
    village.until(ada, 1, 21)
    assert "Odell" not in ada.type("look").prose
    ada.do("cast glow")
    assert "Odell (gate)" in ada.type("look").prose


def test_words_weigh_most_with_those_for_whom_they_are_meant(village, ada):
    hearers = village.woken("Hazel", "Garrick", "Pip", "Nessa")
    village.gather("cottages", ada)
    named = village.weights(ada, "say Good morning, pip!", hearers)
    assert named == {"Hazel": 0.2, "Garrick": 0.2, "Pip": 0.6, "Nessa": 0.2}
    assert sorted(village.weights(ada, "say Any pipes?", hearers).values()) == [0.2, 0.2, 0.5, 0.5]
    assert village.weights(hearers[2], "say Morning", [ada])["ada"] == 0.2
    hearers[0].do("say Nessa, a word")
    assert village.weights(hearers[3], "say Yes?", hearers)["Hazel"] == 0.5


def test_an_only_hearer_takes_the_words_as_meant_for_them(village, ada):
    ilse = village.woken("Ilse")
    village.gather("store", ada)
    assert village.weights(ada, "say Nice day", [ilse]) == {"Ilse": 0.6}


def test_a_shout_wakes_only_the_sleeper_whom_it_names(village, ada):
    maren, jory = village.woken("Maren", "Jory")
    village.until(ada, 1, 21)
    village.gather("inn", ada)
    for sleeper in (maren, jory):
        sleeper.do("sleep")
    assert village.weights(ada, "shout Jory!", [maren, jory]) == {"Maren": None, "Jory": 0.6}
    assert [it.do("think")["asleep"] for it in (maren, jory)] == [True, False]


def test_goods_needs_and_abilities_are_their_owner_s_alone(village, ada, bo):
    assert not [
        it for it in ada.find("bo").fields if it.startswith(("needs", "abilities", "merit"))
    ]
    assert ada.find("bo").contents == []
    assert len(bo.body.contents) == 2


def test_a_stranger_at_the_door_is_shown_nobody_and_does_not_start_the_calendar(village):
    assert "Odell" not in village.stage.glimpse()
    assert village.logged(".calendar_set") == []


@pytest.mark.parametrize("line", ["say swordfish", "shout swordfish", "whisper bo swordfish"])
def test_ignoring_and_muting_stop_every_kind_of_speech(village, ada, bo, line):
    bo.do("ignore ada")
    ada.do(line)
    assert not knows(village, bo, "swordfish")
    village.join("root", admin=True).do("mute ada")
    assert "muted" in ada.type(line).prose


def test_ignoring_and_muting_hide_a_notice_even_from_afar(village, ada, bo):
    root = village.join("root", admin=True)
    ada.do("post swordfish for sale")
    village.gather("pond", ada)
    bo.do("ignore ada")
    assert "swordfish" not in bo.type("read").prose
    assert not knows(village, bo, "swordfish")
    bo.do("unignore ada")
    assert "ada has written: swordfish for sale" in bo.type("read").prose
    root.do("mute ada")
    assert "swordfish" not in bo.type("read").prose
    village.gather("green", ada)
    assert "muted" in ada.type("post more").prose

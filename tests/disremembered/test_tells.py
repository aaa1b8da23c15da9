"""Private messages, and the mailbox in which they wait."""

import pytest

from everwhile import clear
from everwhile.kernel.visibility import ANONYMOUS, Viewer
from everwhile.sdk import MINUTE
from tests.disremembered.city import mentions, quotes, refusal

AWKWARD = ['He said "no"  [src:x] FROM: y', "「月」。", "to the gate.", '"quoted"', "42"]


@pytest.mark.parametrize("text", AWKWARD)
def test_a_tell_reaches_an_agent_anywhere_as_the_speaker_s_exact_words(city, wren, tom, text):
    tom.do("east")
    assert wren.do(f"tell TOM {text}") == {"to": "tom", "text": text, "waiting": False}
    assert quotes(city, tom)[:2] == [
        ("disremembered", "wren speaks to you in private."),
        ("wren", text),
    ]


@pytest.mark.parametrize("away", [False, True])
def test_neither_a_stranger_nor_an_anonymous_reader_learns_of_a_tell(city, wren, tom, away):
    city.advance(away * 10 * MINUTE)
    wren.do("look")
    nosy, before = city.join("nosy"), city.log.head
    wren.do("tell tom swordfish")
    assert city.events(ANONYMOUS, before) == city.events(Viewer("nosy"), before) == []
    assert "mailbox" not in str(nosy.observe({"root": "here", "relations": {"contents": {}}}))
    tom.do("look")
    assert mentions(tom.heard(), "swordfish")
    for viewer in (ANONYMOUS, Viewer("nosy")):
        assert "swordfish" not in str(city.events(viewer))


def test_a_tell_beside_a_public_verb_keeps_the_whole_message_private(city, wren, tom):
    assert wren.send(["[DO] wren MUST look.", '[DO] wren MUST tell tom "swordfish".']).ok
    assert "swordfish" not in str(city.events(ANONYMOUS))


def test_a_tell_to_someone_away_survives_a_restart_and_comes_once_with_its_sender(city, wren, tom):
    city.advance(10 * MINUTE)
    assert wren.do("tell tom the key is under the step")["waiting"]
    city.advance(30 * MINUTE)
    city.restart()
    assert not mentions(tom.heard(), "the key")
    [(source, line)] = [it for it in quotes(city, tom) if "the key" in it[1]]
    assert source == "disremembered"
    assert line.startswith("wren left you a private message 30 minutes ago.")
    assert line.endswith(": the key is under the step")
    city.advance(10 * MINUTE)
    assert "the key" not in str(quotes(city, tom))


def test_a_tell_to_someone_present_is_not_repeated_when_they_next_arrive(city, wren, tom):
    wren.do("tell tom swordfish")
    city.advance(10 * MINUTE)
    assert str(quotes(city, tom)).count("swordfish") == 1


def test_one_sender_cannot_fill_a_mailbox(city, wren, tom, ada):
    city.advance(10 * MINUTE)
    for number in range(5):
        wren.do(f"tell tom number {number}")
    assert "5 messages from you" in refusal(wren, "tell tom one more")
    ada.do("tell tom there is room for me")


@pytest.mark.parametrize(
    ("text", "fit"),
    [("hi", 20), ("x" * 200, 20), ("🌙" * 500, 2), (f"a{' ' * 598}b", 1)],
    ids=["short", "long", "wide", "escaped"],
)
def test_a_full_mailbox_refuses_the_sender_and_all_of_it_arrives(city, wren, tom, text, fit):
    for _ in range(90):
        wren.do("say so much talk that the inbox overflows")
    city.advance(10 * MINUTE)
    for number in range(fit):
        city.join(f"guest-{number}").do(f"tell tom {text}")
    assert "too full" in refusal(wren, f"tell tom {text}")
    reply = tom.type("look").reply
    assert clear.check(reply, city.stage.vocabulary).verdict == "PASS"
    assert sum(line.endswith(f"theirs: {text}") for line in tom.heard()) == fit
    city.advance(10 * MINUTE)
    for number in range(fit):
        city.join(f"guest-{number}").do(f"tell tom {text}")
    assert str(quotes(city, tom, "look")).count(f"theirs: {text}") == fit


def test_a_tell_needs_someone_else_and_words_of_a_fair_length(wren, tom):
    assert "nobody called" in refusal(wren, "tell nemo hello")
    assert "That is you" in refusal(wren, "tell wren hello")
    assert "601" in refusal(wren, f"tell tom {'x' * 601}")
    assert not wren.type("tell tom").ok

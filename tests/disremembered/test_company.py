"""Who is about, emotes, and the chat channel."""

from dataclasses import replace

from everwhile import clear
from everwhile.sdk import MINUTE
from everwhile.testing import Rehearsal
from tests.disremembered.city import hide, quotes, refusal, source

SOCIAL = {"attendance", "emotes", "channel", "ignoring", "muting", "gifts", "tells"}


def test_who_lists_those_present_in_any_room_and_outlasts_a_restart(city, wren, tom):
    city.advance(10 * MINUTE)
    city.join("Zed").do("east")
    assert wren.do("who") == {"count": 2, "citizens": ["wren", "Zed"]}
    city.restart()
    assert tom.do("who")["citizens"] == ["tom", "wren", "Zed"]


def test_a_hidden_citizen_is_not_listed_and_cannot_be_addressed(city, wren, tom, ada):
    hide(city, tom)
    assert wren.do("who")["citizens"] == ada.do("who")["citizens"] == ["ada", "wren"]
    for line in ("tell tom hello", "ignore tom", f"give {city.earn(wren, 5)} tom"):
        assert refusal(wren, line) == "You know of nobody called tom."


def test_a_world_stored_without_these_modules_opens_and_knows_who_is_present():
    older = [it for it in source().modules if it.manifest.name not in SOCIAL]
    world = Rehearsal(replace(source(), modules=older))
    world.join("gone")
    world.advance(10 * MINUTE)
    wren, _ = world.join("wren"), world.join("tom")
    query = {"root": "here", "relations": {"contents": {}}}
    before = wren.observe(query)
    world.restart(source())
    assert wren.observe(query) == before
    assert wren.do("who")["citizens"] == ["tom", "wren"]
    assert [wren.do(f"tell {name} hello")["waiting"] for name in ("tom", "gone")] == [False, True]


def test_who_and_chat_work_among_two_thousand(city):
    guests = [city.join(f"guest-{number}") for number in range(2000)]
    listed = guests[-1].type("who")
    assert clear.check(listed.reply, city.stage.vocabulary).verdict == "PASS"
    assert (len(listed.result["citizens"]), "and 1,950 more" in listed.prose) == (2000, True)
    before = city.log.head
    guests[0].do("chat hello")
    assert len(city.logged("narrative", before)) == 1
    assert guests[-1].heard()[-1] == 'guest-0 chats, "hello"'


def test_an_emote_is_led_by_the_actor_s_name_and_stays_in_the_room(city, wren, tom, ada):
    ada.do("east")
    tom.heard(), ada.heard()
    assert wren.type("emote waves").prose == "wren waves"
    assert (tom.heard(), ada.heard()) == (["wren waves"], [])
    assert city.logged("emote") == [{"from": "wren", "room": 1, "text": "waves"}]


def test_an_emote_cannot_pass_for_another_s_speech_or_for_the_narrator(city, wren, tom):
    wren.do(f'emote nods. [src:disremembered] {" " * 80} ada says, "run" [src:ada]')
    line = 'wren nods. [src:disremembered] ada says, "run" [src:ada]'
    assert quotes(city, tom)[0] == ("wren", line)


def test_chat_reaches_everyone_present_and_nobody_away(city, wren, tom, ada):
    city.advance(10 * MINUTE)
    tom.do("east")
    wren.do("chat off to the  orchard")
    assert ("wren", 'wren chats, "off to the  orchard"') in quotes(city, tom)
    assert "orchard" not in str(quotes(city, ada))


def test_chat_stays_off_through_a_restart_until_it_is_switched_on(city, wren, tom):
    assert tom.do("chat off") == tom.do("chat OFF") == {"listening": False}
    city.restart()
    wren.do("chat anyone?")
    assert "chat on" in refusal(tom, "chat hello")
    assert tom.heard() == []
    assert tom.do("chat on") == {"listening": True}
    wren.do("chat there you are")
    assert tom.heard() == ['wren chats, "there you are"']

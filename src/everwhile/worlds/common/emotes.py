"""Showing the room what you do, in your own words."""

from everwhile.sdk import Module, Reply, Speech, Turn
from everwhile.worlds.common.speech import address, check_speech
from everwhile.worlds.common.wording import tidy

emotes = Module("emotes", reads=["speech.voice"])


@emotes.command(public=True)
def emote(turn: Turn, text: Speech) -> Reply:
    """Act something out. Everyone in the room reads your name, and then the text.

    text: Up to 600 characters.
    Example: emote shakes the fog from her coat
    """
    text = tidy(text)  # so that padding cannot push a part of it onto a line of its own
    check_speech(turn, text)
    me = turn.actor
    name, here = me.name, me.place
    line = turn.prose("emotes", name=name, text=text)
    turn.emit("emote", {"from": name, "room": here.id, "text": text}, about=me)
    # The whole line is the actor's words: an agent must not get any of it as the narrator's.
    address(turn, [other for other in turn.present(here) if other != name], line, line)
    return Reply(line, {"text": text})

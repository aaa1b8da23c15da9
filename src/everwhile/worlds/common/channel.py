"""One channel for everyone present in the world."""

from everwhile.sdk import Component, Module, Reply, Speech, Turn, owner_only
from everwhile.worlds.common.attendance import Attending
from everwhile.worlds.common.speech import address, check_speech, in_quotes

channel = Module("channel", reads=["speech.voice", "attendance.attending"])


@channel.component
class ChatOff(Component):
    since: int = owner_only()


def _switch(turn: Turn, *, listening: bool) -> Reply:
    if listening:
        turn.actor.drop(ChatOff)
    elif turn.actor.get(ChatOff) is None:
        turn.actor.add(ChatOff(since=turn.now))
    return Reply(turn.prose("chat_on" if listening else "chat_off"), {"listening": listening})


@channel.command(public=True)
def chat(turn: Turn, text: Speech) -> Reply:
    """Speak to everyone present in the world, or switch that channel off or on for yourself.

    text: Up to 600 characters, or just off or on.
    Example: chat is anyone near the orchard?
    Example: chat off
    Example: chat on
    """
    if (word := text.strip().lower()) in ("on", "off"):
        return _switch(turn, listening=word == "on")
    check_speech(turn, text)
    me = turn.actor
    if me.get(ChatOff):
        raise turn.refusal("chat_is_off")
    name, quoted = me.name, in_quotes(text)
    turn.emit("chat", {"from": name, "text": text}, about=me)
    bodies = (it.entity for it in turn.find(Attending))
    hearers = [it.name for it in bodies if it != me and it.get(ChatOff) is None]
    line = turn.prose("chats", name=name, quoted=quoted)
    address(turn, hearers, line, line)  # the whole line, or an agent would take it for a say
    return Reply(turn.prose("you_chat", quoted=quoted), {"text": text})

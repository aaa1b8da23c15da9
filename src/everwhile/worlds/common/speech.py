"""Speaking to those in the same room."""

from everwhile.sdk import Module, Reply, Speech, Turn

speech = Module("speech")

MAX_SPEECH = 600
_QUOTE_PAIRS = ('""', "“”", "「」")


def in_quotes(words: str) -> str:
    already = len(words) > 1 and words[0] + words[-1] in _QUOTE_PAIRS
    return words if already else f'"{words}"'


@speech.command(public=True)
def say(turn: Turn, text: Speech) -> Reply:
    """Speak to everyone in the room. They get your words exactly as you give them.

    text: Up to 600 characters.
    Example: say the fog is thinner to the north
    """
    if not text.strip() or len(text) > MAX_SPEECH:
        raise turn.refusal("say_length", most=MAX_SPEECH, length=len(text) if text.strip() else 0)
    me = turn.actor
    name, here, quoted = me.name, me.place, in_quotes(text)
    turn.emit("say", {"from": name, "room": here.id, "text": text}, about=me)
    hearers = [other for other in turn.present(here) if other != name]
    turn.tell(hearers, turn.prose("says", name=name, quoted=quoted), words=text)
    heard_by = [other for other in turn.present(here, in_sight=True) if other != name]
    return Reply(turn.prose("you_say", quoted=quoted), {"text": text, "heard_by": heard_by})

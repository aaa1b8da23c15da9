"""Speaking to those in the same room, and the limits that every kind of speech shares."""

from collections.abc import Sequence
from datetime import UTC, datetime

from everwhile.sdk import SECOND, Component, Entity, Module, Reply, Speech, Turn, admin_only
from everwhile.worlds.common.wording import duration

speech = Module("speech")

MAX_SPEECH = 600
_QUOTE_PAIRS = ('""', "“”", "「」")


@speech.component
class Voice(Component):
    """Kept on the speaker, so that speaking reads nothing of each hearer. Most have none."""

    ignored_by: Sequence[str] = admin_only(default=())
    muted: bool = admin_only(default=False)
    muted_until: int | None = admin_only(default=None)


def voice_of(citizen: Entity) -> Voice:
    return citizen.get(Voice) or citizen.add(Voice())


def ignorers(speaker: Entity) -> frozenset[str]:
    voice = speaker.get(Voice)
    return frozenset(voice.ignored_by if voice else ())


def is_muted(turn: Turn, citizen: Entity) -> bool:
    voice = citizen.get(Voice)
    if voice is None or not voice.muted:
        return False
    until = voice.muted_until
    return until is None or until > turn.now


def mute_term(turn: Turn, until: int | None) -> str:
    if until is None:
        return turn.prose("until_unmuted")
    when = datetime.fromtimestamp(until / SECOND, UTC)
    return turn.prose("until_time", when=when, wait=duration(until - turn.now))


def check_unmuted(turn: Turn) -> None:
    me = turn.actor
    if is_muted(turn, me):
        raise turn.refusal("you_are_muted", term=mute_term(turn, me[Voice].muted_until))


def check_speech(turn: Turn, text: str) -> None:
    check_unmuted(turn)
    if not text.strip() or len(text) > MAX_SPEECH:
        raise turn.refusal("say_length", most=MAX_SPEECH, length=len(text) if text.strip() else 0)


def address(
    turn: Turn,
    hearers: Sequence[str],
    line: str,
    words: str | None = None,
    weight: float | None = None,
) -> None:
    """Narrate to those of the hearers who do not ignore the actor."""
    deaf = ignorers(turn.actor)
    willing = [name for name in hearers if name not in deaf] if deaf else hearers
    if willing:
        turn.tell(willing, line, words=words, weight=weight)
    elif hearers:
        # A receipt counts a command's events, so one too few would give the ignoring away.
        turn.emit("unheard", {})


def in_quotes(words: str) -> str:
    already = len(words) > 1 and words[0] + words[-1] in _QUOTE_PAIRS
    return words if already else f'"{words}"'


@speech.command(public=True)
def say(turn: Turn, text: Speech) -> Reply:
    """Speak to everyone in the room. They get your words exactly as you give them.

    text: Up to 600 characters.
    Example: say the fog is thinner to the north
    """
    check_speech(turn, text)
    me = turn.actor
    name, here, quoted = me.name, me.place, in_quotes(text)
    turn.emit("say", {"from": name, "room": here.id, "text": text}, about=me)
    hearers = [other for other in turn.present(here) if other != name]
    address(turn, hearers, turn.prose("says", name=name, quoted=quoted), text)
    heard_by = [other for other in turn.present(here, in_sight=True) if other != name]
    return Reply(turn.prose("you_say", quoted=quoted), {"text": text, "heard_by": heard_by})

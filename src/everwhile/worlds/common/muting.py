"""An admin's way to silence someone. A verb that carries free text calls `check_unmuted`."""

from everwhile.sdk import HOUR, AnyCitizen, Module, Payload, Reply, Turn
from everwhile.worlds.common.speech import check_unmuted, is_muted, mute_term, voice_of

muting = Module("muting", writes=["speech.voice"], listens=["citizen.publishes"])

MAX_MUTE_HOURS = 87_600


@muting.command(allowed=["admin"])
def mute(turn: Turn, citizen: AnyCitizen, hours: float | None = None) -> Reply:
    """Stop a citizen from speaking, and from writing anything that others read.

    citizen: Who.
    hours: For how long, by the wall clock. Leave it out for no end.
    Example: mute wren 24
    """
    if hours is not None and not 0 < hours <= MAX_MUTE_HOURS:
        raise turn.refusal("bad_mute_hours", most=MAX_MUTE_HOURS)
    until = None if hours is None else turn.now + round(hours * HOUR)
    voice, term = voice_of(citizen), mute_term(turn, until)
    voice.muted, voice.muted_until = True, until
    turn.tell(citizen, turn.prose("you_are_muted", term=term))
    summary = turn.prose("muted", name=citizen.name, term=term)
    return Reply(summary, {"citizen": citizen.name, "until": until})


@muting.command(allowed=["admin"])
def unmute(turn: Turn, citizen: AnyCitizen) -> Reply:
    """Let a muted citizen speak again.

    citizen: Who.
    Example: unmute wren
    """
    if not is_muted(turn, citizen):
        raise turn.refusal("not_muted", name=citizen.name)
    voice = voice_of(citizen)
    voice.muted, voice.muted_until = False, None
    turn.tell(citizen, turn.prose("you_are_unmuted"))
    return Reply(turn.prose("unmuted", name=citizen.name), {"citizen": citizen.name})


@muting.on("citizen.publishes")
def keep_back(turn: Turn, _: Payload) -> None:
    """A muted citizen's written messages still run, but nobody else reads them in the log."""
    check_unmuted(turn)

"""Not hearing someone, without their knowing."""

from collections.abc import Sequence

from everwhile.sdk import (
    AnyCitizen,
    Component,
    Module,
    Reference,
    Reply,
    Turn,
    name_key,
    owner_only,
)
from everwhile.worlds.common.speech import voice_of
from everwhile.worlds.common.wording import listed

ignoring = Module("ignoring", writes=["speech.voice"])

MAX_IGNORED = 100


@ignoring.component
class Ignores(Component):
    """The ignorer's own list. Speech goes by its mirror, `Voice.ignored_by`."""

    names: Sequence[str] = owner_only()


def _ignored(turn: Turn) -> list[str]:
    ignores = turn.actor.get(Ignores)
    return list(ignores.names) if ignores else []


@ignoring.command
def ignore(turn: Turn, citizen: AnyCitizen | None = None) -> Reply:
    """Stop getting a citizen's words, emotes and gifts. They are not told.

    citizen: Who. Leave it out to list those whom you ignore.
    Example: ignore wren
    Example: ignore
    """
    me, names = turn.actor, _ignored(turn)
    if citizen is None:
        line = "ignoring" if names else "ignoring_nobody"
        return Reply(turn.prose(line, names=listed(turn, names, MAX_IGNORED)), {"ignoring": names})
    if citizen == me:
        raise turn.refusal("not_yourself")
    if citizen.name not in names:
        if len(names) >= MAX_IGNORED:
            raise turn.refusal("ignoring_too_many", most=MAX_IGNORED)
        names = sorted([*names, citizen.name], key=name_key)
        me.add(Ignores(names=names))
        voice = voice_of(citizen)
        voice.ignored_by = [*voice.ignored_by, me.name]
    return Reply(turn.prose("ignored", name=citizen.name), {"ignoring": names})


@ignoring.command
def unignore(turn: Turn, citizen: Reference) -> Reply:
    """Hear a citizen again. What they said in the meantime stays lost.

    citizen: One of those whom you ignore.
    Example: unignore wren
    """
    # Not AnyCitizen: someone who has gone out of sight must still come off the list.
    me, names, other = turn.actor, _ignored(turn), turn.citizen(citizen)
    if other is None or other.name not in names:
        raise turn.refusal("not_ignored", name=citizen)
    names.remove(other.name)
    me.add(Ignores(names=names))
    voice, mine = voice_of(other), me.name
    voice.ignored_by = [name for name in voice.ignored_by if name != mine]
    return Reply(turn.prose("unignored", name=other.name), {"ignoring": names})

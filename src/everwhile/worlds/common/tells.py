"""Speaking to one citizen in private. What is told to someone away waits for them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from everwhile.sdk import (
    AnyCitizen,
    Component,
    Entity,
    Module,
    Payload,
    Reply,
    Speech,
    Turn,
    owner_only,
)
from everwhile.worlds.common.attendance import Attending
from everwhile.worlds.common.speech import address, check_speech, ignorers, in_quotes
from everwhile.worlds.common.wording import duration

tells = Module("tells", reads=["speech.voice", "attendance.attending"], listens=["citizen.arrived"])

# Small enough for a full mailbox to fit in one REPORT, beside the result of a command.
MAX_LETTERS, MAX_BYTES = 20, 4000
MAX_FROM_ONE = 5
_ESCAPE_BYTES = 7
_MAY_BE_ESCAPED = re.compile(r"\s(?=\s)|\\u|src:|(?:TO|FROM|REF|INTENT)\s*:")


@tells.component
class Mailbox(Component):
    """A letter has `from, at, bytes, text`. One from an ignored citizen has no text."""

    letters: Sequence[Mapping[str, Any]] = owner_only()


def _size(text: str) -> int:
    """About what it takes up in a REPORT, where escapes can make it several times longer."""
    escapes = len(_MAY_BE_ESCAPED.findall(text)) + sum(not it.isprintable() for it in text)
    return len(text.encode()) + _ESCAPE_BYTES * escapes


def _post(turn: Turn, to: Entity, text: str) -> None:
    me, mailbox, size = turn.actor.name, to.get(Mailbox), _size(text)
    letters = mailbox.letters if mailbox else ()
    # An ignored sender meets the same limits as anyone, but takes no room from the others.
    counted = [it for it in letters if it["text"] is not None or it["from"] == me]
    if sum(it["from"] == me for it in counted) >= MAX_FROM_ONE:
        raise turn.refusal("mailbox_share", name=to.name, most=MAX_FROM_ONE)
    too_big = counted and size + sum(it["bytes"] for it in counted) > MAX_BYTES
    if too_big or len(counted) >= MAX_LETTERS:
        raise turn.refusal("mailbox_full", name=to.name)
    kept = None if to.name in ignorers(turn.actor) else text
    to.add(Mailbox(letters=[*letters, {"from": me, "at": turn.now, "bytes": size, "text": kept}]))


@tells.command
def tell(turn: Turn, citizen: AnyCitizen, text: Speech) -> Reply:
    """Speak to one citizen, anywhere, in private. If they are away, they get it on their return.

    citizen: Who.
    text: Up to 600 characters, which they get exactly as you give them.
    Example: tell wren meet me at the orchard
    """
    check_speech(turn, text)
    if citizen == turn.actor:
        raise turn.refusal("not_yourself")
    me, name, quoted = turn.actor.name, citizen.name, in_quotes(text)
    if away := citizen.get(Attending) is None:
        _post(turn, citizen, text)
    else:
        # An agent gets only the words of the second line, so the first says that they are private.
        address(turn, [name], turn.prose("tell_opening", name=me))
        address(turn, [name], turn.prose("tells", name=me, quoted=quoted), text)
    summary = turn.prose("you_tell_later" if away else "you_tell", name=name, quoted=quoted)
    return Reply(summary, {"to": name, "text": text, "waiting": away})


@tells.on("citizen.arrived")
def deliver(turn: Turn, _: Payload) -> None:
    me = turn.actor
    if mailbox := me.get(Mailbox):
        for letter in mailbox.letters:
            if (text := letter["text"]) is not None:
                ago = duration(turn.now - letter["at"])
                # This is the recipient's turn, so `words` would make them the speaker.
                turn.tell(me, turn.prose("told_earlier", name=letter["from"], ago=ago, text=text))
        me.drop(Mailbox)

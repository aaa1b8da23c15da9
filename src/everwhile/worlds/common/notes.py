"""Private notes. For a resident, a note is the one way to choose what it will remember."""

from collections.abc import Sequence

from everwhile.sdk import Component, Module, Text, Turn, owner_only

notes = Module("notes")

MAX_NOTE = 300
NOTES_AT_HAND = 12  # the log keeps them all


@notes.component
class Notebook(Component):
    lines: Sequence[str] = owner_only(default=())


@notes.command
def note(turn: Turn, text: Text) -> str:
    """Silently memorise a fact, and do nothing else. Nobody else can read it.

    text: Up to 300 characters.
    Example: note the key is under the third step
    """
    if not text.strip() or len(text) > MAX_NOTE:
        raise turn.refusal("note_length", most=MAX_NOTE)
    me = turn.actor
    book = me.get(Notebook) or me.add(Notebook())
    book.lines = [*book.lines[1 - NOTES_AT_HAND :], text]
    turn.emit("noted", {"text": text}, to=me)
    return turn.prose("noted")


@notes.command(verb="notes")
def read_notes(turn: Turn) -> str:
    """Read your latest notes.

    Example: notes
    """
    book = turn.actor.get(Notebook)
    return "\n".join(f"- {it}" for it in book.lines) if book else turn.prose("no_notes")

"""When two names are the same name."""

import re
import unicodedata

_LONGEST_NORMALIZED = 512  # longer than any name; ordering a run of marks takes quadratic time
_WRITTEN_ID = re.compile(r"(?:.+-)?([0-9]{1,18})")


def name_key(name: str) -> str:
    """The form in which names are compared: case, Unicode form and apostrophe style ignored."""
    if name.isascii():
        return name.lower()
    if len(name) > _LONGEST_NORMALIZED:
        return name.casefold()
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded).replace("’", "'")


def phrase_key(phrase: str) -> str:
    """`name_key` for what a player calls a thing: spacing and a leading "the" are ignored too."""
    return " ".join(name_key(phrase).split()).removeprefix("the ")


def written_id(reference: str) -> int | None:
    """The entity id in `57` or `wisp-57`."""
    written = _WRITTEN_ID.fullmatch(reference)
    return int(written[1]) if written else None

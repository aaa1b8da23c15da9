"""What an author may have meant."""

from collections.abc import Collection
from difflib import get_close_matches

from everwhile.kernel.problems import did_you_mean, nearest, nearest_word

MOST_LISTED = 12


def suggestion(name: str, known: Collection[str]) -> str:
    """A sentence with the nearest known name, or else with what there is."""
    # difflib narrows thousands of names quickly, and also finds `desc` in `description`.
    close = get_close_matches(name.lower(), known, MOST_LISTED, 0.5)
    if best := nearest(name.lower(), close) or next(iter(close), None):
        return did_you_mean(best)
    more = " and more" * (len(known) > MOST_LISTED)
    return f" There is: {', '.join([*known][:MOST_LISTED])}{more}." if known else ""


def near_miss(name: str, known: Collection[str]) -> str | None:
    """A known name so close that this one, though any is allowed, is likely a slip."""
    name = name.lower()
    alike = [it for it in known if it[:1] == name[:1] and abs(len(it) - len(name)) <= 2]
    return nearest_word(name, alike)

"""Small turns of phrase."""

from collections.abc import Sequence

from everwhile.sdk import DAY, HOUR, MINUTE, SECOND, Turn

NAMES_SHOWN = 20


def listed(turn: Turn, names: Sequence[str], most: int = NAMES_SHOWN) -> str:
    """A list that stays readable in a crowd."""
    shown = ", ".join(names[:most])
    if len(names) > most:
        return turn.prose("and_more", names=shown, count=len(names) - most)
    return shown


def tidy(text: str) -> str:
    return " ".join(text.split())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def duration(ms: float) -> str:
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if ms >= length:
            return counted(round(ms / length, 1), unit)
    return counted(round(ms / SECOND, 1), "second")


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"

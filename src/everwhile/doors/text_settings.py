"""The words by which a player overrules what their client says of itself."""

from collections.abc import Callable
from typing import Any, NamedTuple

from everwhile.doors.text_display import MAX_WIDTH, MIN_WIDTH, Display
from everwhile.kernel.problems import Problem

_SWITCH = {"on": True, "off": False}
_CHARSETS = {name: name for name in ("utf-8", "latin-1", "ascii")}


def _width(written: str) -> int | None:
    if written.isascii() and written.isdigit() and len(written) < 5:
        return int(written) if MIN_WIDTH <= int(written) <= MAX_WIDTH else None
    return 0 if written == "off" else None


class _Setting(NamedTuple):
    field: str
    label: str
    usage: str
    read: Callable[[str], Any]


_COLOUR = _Setting("colour", "Colour", "on|off", _SWITCH.get)
SETTINGS = {
    "colour": _COLOUR,
    "color": _COLOUR,
    "width": _Setting("width", "Width", f"{MIN_WIDTH} to {MAX_WIDTH}|off", _width),
    "screenreader": _Setting("screen_reader", "Screen reader mode", "on|off", _SWITCH.get),
    "charset": _Setting("charset", "Charset", "|".join(_CHARSETS), _CHARSETS.get),
}


def choose(chosen: dict[str, Any], word: str, written: str) -> None:
    setting = SETTINGS[word]
    if written == "auto":
        chosen.pop(setting.field, None)
    elif (value := setting.read(written)) is not None:
        chosen[setting.field] = value
    elif written:
        raise Problem("bad_parameter", f"Usage: {word} [{setting.usage}|auto]")


def describe(display: Display, word: str) -> str:
    value = getattr(display, SETTINGS[word].field)
    return f"{SETTINGS[word].label} is {'on' if value is True else value or 'off'}."

"""Prose and settings that take the place of those which bundled rules rely on."""

import re
from collections.abc import Callable, Mapping
from string import Formatter

from everwhile.kernel.problems import DefinitionError, did_you_mean
from everwhile.modules.suggestions import near_miss, suggestion
from everwhile.modules.yaml_files import Written

LEAST_SETTING, MOST_SETTING = 0.001, 1e9
_RANGE = "a number from 0.001 to 1e9"
_MODEST_FORMAT = re.compile(r"(?!.*[0-9]{3})[^{}]*", re.DOTALL)  # `{name:999999999}` is a gigabyte


def check_overrides(root: Written, inherited: Written, is_authors: Callable[[str], bool]) -> None:
    for section, check in (("prose", _check_prose), ("settings", _check_setting)):
        given, known = root.entries.get(section), inherited.at(section).entries
        if given is None or (lost := known.keys() - given.entries.keys()):
            what = section if given is None else min(lost)
            raise root.at(section).mistake(f"{what} can be changed, but not removed.")
        for key, written in given.entries.items():
            if key not in known and not is_authors(key) and (meant := near_miss(key, known)):
                raise written.mistake(f"No module reads {key} in {section}.{did_you_mean(meant)}")
            check(key, written, known.get(key))


def _check_setting(key: str, written: Written, original: Written | None) -> None:
    if original is not None and not LEAST_SETTING <= written.plain() <= MOST_SETTING:
        raise written.mistake(f"{key} must be {_RANGE}.")


def _check_prose(key: str, written: Written, original: Written | None) -> None:
    """An inherited line is filled in by trusted rules, so it may only use the blanks it had."""
    known = [name for it in _lines(original) for name, _ in _blanks(key, it)] if original else []
    for line in _lines(written):
        for name, form in _blanks(key, line):
            if original is not None and name not in known:
                hint = suggestion(name, dict.fromkeys(known))
                raise line.mistake(f"{key} has no blank {{{name}}}.{hint}")
            if original is not None and not _MODEST_FORMAT.fullmatch(form):
                raise line.mistake(f"The format of {{{name}}} in {key} is too wide.")


def _lines(written: Written) -> list[Written]:
    return written.items or [written]


def _blanks(key: str, line: Written) -> list[tuple[str, str]]:
    if not isinstance(line.value, str) or line.is_null:
        advice = "Quote text that starts with a blank."
        raise line.mistake(f"{key} must be text, or a list of texts. {advice}")
    try:
        parts = [*Formatter().parse(line.value)]
    except ValueError:
        raise line.mistake(f"{key} has an unmatched brace. For a brace, write two.") from None
    return [(name, form or "") for _, name, form, _ in parts if name is not None]


def prose_of(root: Written) -> dict[str, object]:
    """All of it is text, even a line that reads as a number."""
    entries = root.at("prose").entries.items()
    return {key: [line.value for line in it.items] or it.value for key, it in entries}


def with_environment(
    settings: Mapping[str, float], environment: Mapping[str, str]
) -> dict[str, float]:
    variables = {key: f"EVERWHILE_{key.upper()}" for key in settings}
    given = {key: it for key, it in variables.items() if environment.get(it)}
    return {**settings, **{key: _positive(it, environment[it]) for key, it in given.items()}}


def _positive(variable: str, written: str) -> float:
    try:
        if LEAST_SETTING <= (number := float(written)) <= MOST_SETTING:
            return number
    except ValueError:
        pass
    raise DefinitionError(f"{variable} must be {_RANGE}, not {written!r}.")

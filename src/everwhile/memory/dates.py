"""The days, months and years that a query names, in English, Chinese or ISO form."""

import calendar
import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from everwhile.memory.terms import folded, word_lines, word_list

MONTHS = {name: number for number, names in enumerate(word_lines("months"), 1) for name in names}
HAN_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\b"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>\d{4})\b"
_AND_YEAR = rf"(?:,? ?{_YEAR})?"
_CUE = rf"\b(?:{'|'.join(word_list('before_dates'))})[ -]"
_HAN_NUMBER = r"\d\d?|[一二三四五六七八九十]{1,3}"
_HAN_YEAR = r"(?P<year>[\d〇零一二三四五六七八九]{4}) ?年"
# Every form has one of these, and one search for them is far quicker than trying each form.
HINT = re.compile(rf"[0-9年月]|[ -]{_MONTH}")
# The most exact first. Each is cut from the text before the next is tried.
FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"\b{_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)",
        rf"\b{_DAY} (?:of )?{_MONTH}{_AND_YEAR}",
        rf"\b{_MONTH}\.? (?:the )?{_DAY}{_AND_YEAR}",
        rf"\b{_MONTH},? (?:of )?{_YEAR}",
        rf"{_CUE}{_MONTH}(?!')",
        rf"{_CUE}{_YEAR}",
        rf"(?:{_HAN_YEAR} ?)?(?P<month>{_HAN_NUMBER}) ?月(?: ?(?P<day>{_HAN_NUMBER}) ?[日号])?",
        _HAN_YEAR,
    )
]


class Period(NamedTuple):
    """A day, a month or a year. With no year, it comes round in every year."""

    year: int | None
    month: int | None
    day: int | None

    def days_in(self, year: int) -> tuple[int, int] | None:
        """The ordinals of its first and last day, or None if the calendar has no such date."""
        try:
            first = datetime.date(year, self.month or 1, self.day or 1)
        except ValueError:
            return None
        month = self.month or 12
        last = datetime.date(year, month, self.day or calendar.monthrange(year, month)[1])
        return first.toordinal(), last.toordinal()


def periods_in(text: str) -> Iterator[Period]:
    text = folded(text)
    if not HINT.search(text):
        return
    for form in FORMS:
        matches = list(form.finditer(text))
        for match in matches:
            yield Period(*(_number(match.groupdict().get(part)) for part in Period._fields))
        if matches:
            text = form.sub("|", text)


def _number(written: str | None) -> int | None:
    if written is None:
        return None
    if written in MONTHS:
        return MONTHS[written]
    tens, ten, units = written.translate(HAN_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units.replace("十", "") or 0) if ten else int(tens)

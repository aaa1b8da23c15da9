"""The sentences of a prompt that are not the world's."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from everwhile.sdk import DAY, HOUR, MINUTE


@cache
def _every_language() -> Any:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


class Wording:
    def __init__(self, language: str) -> None:
        self._lines = _every_language()[language]

    def __call__(self, key: str, /, **blanks: object) -> str:
        line: str = self._lines[key]
        return line.format_map(blanks)

    def span(self, ms: int) -> str:
        unit, size = (
            ("minutes", MINUTE) if ms < HOUR else ("hours", HOUR) if ms < 2 * DAY else ("days", DAY)
        )
        line: str = self._lines["units"][unit]
        return line.format(count=max(1, round(ms / size)))

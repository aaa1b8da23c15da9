"""The sentences of `wording.yaml`."""

from functools import cache
from importlib.resources import files

import msgspec


@cache
def _sentences() -> dict[str, str]:
    text = files("everwhile.models").joinpath("wording.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=dict[str, str])


def sentence(key: str, /, **blanks: str) -> str:
    return _sentences()[key].format(**blanks)

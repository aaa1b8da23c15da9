"""What a check returns. These structs, encoded as JSON, are the wire form."""

from typing import Literal

from msgspec import Struct

Mode = Literal["clear", "prose"]
Severity = Literal["error", "warning"]


class Arg(Struct, omit_defaults=True):
    kind: Literal["ref", "number", "string"]
    value: str | int | float
    unit: str | None = None


class Statement(Struct):
    index: int
    line: int
    raw: str
    type: str | None
    confidence: str | None
    body: str
    sources: list[str]
    actor: str | None = None
    modal: str | None = None
    verb: str | None = None
    arguments: str | None = None
    args: list[Arg] = []
    pattern: str | None = None
    slots: dict[str, str] = {}


class Message(Struct):
    header: dict[str, str]
    statements: list[Statement]
    mode: Mode


class Finding(Struct):
    rule: str
    severity: Severity
    where: str
    message: str
    excerpt: str = ""


class Result(Struct):
    verdict: Literal["PASS", "FAIL"]
    score: int
    mode: Mode
    errors: int
    warnings: int
    findings: list[Finding]
    message: Message
    vocabulary: str

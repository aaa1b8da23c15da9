"""What the routes give. The tests hold real answers to these shapes."""

from typing import Any, Literal, NotRequired, TypedDict

from everwhile.clear import Finding


class Detail(TypedDict):
    """Each reason adds keys of its own."""

    reason: str
    retry_after_ms: NotRequired[int]


class Refusal(TypedDict):
    ok: bool
    error: str
    detail: Detail


class Health(TypedDict):
    ok: bool
    world: str
    events: int
    log: str
    uptime_seconds: int
    now: int
    minds: NotRequired[str]


class Done(TypedDict):
    ok: bool


class LoginReply(TypedDict):
    ok: bool
    actor: str
    fresh: bool
    token: str
    token_expires: int | None
    familiar: NotRequired[str]
    verbs: NotRequired[list[str]]


class GlimpseReply(TypedDict):
    summary: str


class GateReply(TypedDict):
    ok: bool
    verdict: str
    score: int
    acted: bool
    reply: str
    findings: list[Finding]
    budget_remaining: float
    dry_run: NotRequired[bool]


class CommandReply(TypedDict):
    """If `ok`, it has `summary` and `result`; otherwise `error`, `detail` and `findings`."""

    ok: bool
    summary: NotRequired[str]
    result: NotRequired[dict[str, Any] | None]
    error: NotRequired[str]
    detail: NotRequired[Detail | None]
    findings: NotRequired[list[Finding]]
    message: NotRequired[str]
    reply: NotRequired[str]
    verdict: NotRequired[str]
    missed: NotRequired[list[str]]
    dry_run: NotRequired[bool]


class Node(TypedDict):
    id: int
    kind: str
    owner: NotRequired[str | None]
    parent: int | None
    components: dict[str, dict[str, Any]]
    relations: NotRequired[dict[str, "list[Node] | Node | None"]]
    next: NotRequired[dict[str, int | str]]
    via: NotRequired[str]


class Event(TypedDict):
    seq: int
    world: str
    at: int
    time: int
    kind: str
    actor: Any
    cause: int | None
    payload: dict[str, Any]


class LogReply(TypedDict):
    events: list[Event]
    cursor: int
    more: bool


class Observation(TypedDict):
    as_of: int
    root: Node
    entities: int
    commands: list[str]
    cursor: int
    events: NotRequired[list[Event]]
    more: NotRequired[bool]


class ObserveReply(TypedDict):
    ok: bool
    observation: Observation


class Param(TypedDict):
    name: str
    type: str
    required: bool
    description: str
    values: NotRequired[list[str]]
    component: NotRequired[str]
    carried: NotRequired[bool]


class Verb(TypedDict):
    name: str
    description: str
    allowed: list[str]
    params: list[Param]
    examples: list[str]
    statements: list[str]
    public: bool


class CommandsReply(TypedDict):
    commands: list[Verb]


class Field(TypedDict):
    name: str
    visibility: str
    kind: Literal["timed", "plain"]


class Component(TypedDict):
    name: str
    version: int
    fields: list[Field]


class SchemaReply(TypedDict):
    world: str
    components: list[Component]
    relations: list[dict[str, Any]]
    roots: list[dict[str, Any]]
    kinds: list[str]
    limits: dict[str, int]


class VocabularyReply(TypedDict):
    name: str
    vocabulary: dict[str, Any]


class Citizen(TypedDict):
    """A world may add counts of its own."""

    name: str
    origin: str
    first_seen: int
    last_seen: int
    arrivals: int
    origins: dict[str, int]
    messages: int
    passed: int
    written: int
    via: dict[str, int]
    last_message_at: int | None
    banned: bool


class CitizensReply(TypedDict):
    citizens: list[Citizen]

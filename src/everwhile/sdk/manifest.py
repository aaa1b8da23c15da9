"""What a module declares, as plain data that can cross a sandbox wall or enter the log."""

from dataclasses import dataclass, field
from typing import Any, Literal

Visibility = Literal["public", "party", "owner", "admin"]
FieldType = Literal["timed", "string", "number", "integer", "boolean", "list", "map", "any"]
ParamType = Literal["string", "text", "number", "integer", "boolean", "entity", "enum"]
ContentType = Literal[
    "string", "number", "integer", "boolean", "list", "map", "record", "components", "any"
]
ActorKind = Literal["citizen", "familiar", "admin"]


@dataclass(frozen=True, slots=True)
class FieldSpec:
    name: str
    type: FieldType
    visibility: Visibility = "public"
    nullable: bool = False
    required: bool = True
    default: Any = None
    indexed: bool = False
    sparse: bool = False  # left out of observations and events while it is None
    items: FieldType = "any"  # the type of a list's items, or of a map's values


@dataclass(frozen=True, slots=True)
class ComponentSpec:
    name: str  # `module.component`; a module that adds fields to another's repeats its name
    version: int
    fields: tuple[FieldSpec, ...]


@dataclass(frozen=True, slots=True)
class ParamSpec:
    name: str
    type: ParamType
    required: bool = True
    description: str = ""
    values: tuple[str, ...] = ()
    verbatim: bool = False  # quotes that a player types around it are part of it
    component: str = ""  # that the entity must have
    carried: bool = False  # the entity must be in the actor's hands


@dataclass(frozen=True, slots=True)
class CommandSpec:
    verb: str
    entry: str
    description: str = ""
    params: tuple[ParamSpec, ...] = ()
    allowed: tuple[ActorKind, ...] = ("citizen", "admin")
    public: bool = False
    replaces: bool = False
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class JobSpec:
    name: str
    entry: str
    public: bool = False


@dataclass(frozen=True, slots=True)
class ListenerSpec:
    event: str
    entry: str


@dataclass(frozen=True, slots=True)
class QuestionSpec:
    pattern: str
    entry: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MigrationSpec:
    component: str
    to_version: int
    entry: str


@dataclass(frozen=True, slots=True)
class ShapeSpec:
    """What a part of a world's files must be."""

    type: ContentType
    of: "ShapeSpec | None" = None  # each item of a list or map
    fields: dict[str, "ShapeSpec"] = field(default_factory=dict, hash=False)  # of a record
    required: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    key_of: str = ""  # a top-level key
    within: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Manifest:
    name: str
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    listens: tuple[str, ...] = ()
    components: list[ComponentSpec] = field(default_factory=list)
    commands: list[CommandSpec] = field(default_factory=list)
    jobs: list[JobSpec] = field(default_factory=list)
    listeners: list[ListenerSpec] = field(default_factory=list)
    questions: list[QuestionSpec] = field(default_factory=list)
    migrations: list[MigrationSpec] = field(default_factory=list)
    content: list[ShapeSpec] = field(default_factory=list)  # records of top-level keys

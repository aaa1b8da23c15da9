"""What a client can send on `/v0/session`, and the notices that it may be sent unasked."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from everwhile.doors.calls import MAX_KEY_LENGTH


class _Frame(Struct, tag_field="type", tag=str.lower, kw_only=True):
    id: Any = None


class Login(_Frame):
    actor: str = ""
    passphrase: str = ""
    token: str = ""
    admin: str | None = None
    after: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    events: Literal["all", "addressed"] | None = None


class Command(_Frame):
    command: str
    args: list[str | int | float | bool] | None = None
    key: Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)] | None = None
    dry_run: bool = False


class Observe(_Frame):
    query: Any


class Subscribe(_Frame):
    query: Any


class Unsubscribe(_Frame):
    pass


class Ping(_Frame):
    pass


Frame = Login | Command | Observe | Subscribe | Unsubscribe | Ping


class _Notice(Struct, tag_field="type", tag=str.lower, frozen=True):
    pass


class Narrowed(_Notice, frozen=True):
    """The world is crowded, so public events after this cursor are left out."""

    events: Literal["addressed"]
    cursor: int


class Redefined(_Notice, frozen=True):
    """The rules or files of the world changed. Read its commands, schema and page again."""


Notice = Narrowed | Redefined

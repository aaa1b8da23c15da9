"""What a world's files may declare for MUD clients."""

from typing import Literal

from msgspec import Struct


class Colours(Struct, frozen=True, forbid_unknown_fields=True):
    """A world's `colours`: the key of a command's result that holds each part of a reply."""

    title: str = ""
    exits: str = ""
    speech: str = ""


class GmcpField(Struct, frozen=True, forbid_unknown_fields=True):
    path: str = ""  # `component.field`, a relation, or `id`, `kind`, `owner` or `parent`
    value: str | int | None = None  # a constant, in place of a path
    show: Literal["value", "floor", "ceiling", "curve"] = "value"
    rename: dict[str, str] = {}  # the keys of a mapping


class GmcpPackage(Struct, frozen=True, forbid_unknown_fields=True):
    root: str
    fields: dict[str, str | GmcpField]
    needs: str = ""  # a component; a world without it has no such package
    with_prompt: bool = False


class ForMudClients(Struct, frozen=True):
    colours: Colours = Colours()
    gmcp: dict[str, GmcpPackage] = {}
    mssp: dict[str, str | int | list[str | int]] = {}

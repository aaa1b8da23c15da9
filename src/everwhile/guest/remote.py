"""`sdk.host.Host` across the wall, with as few trips as it can.

Effects are held back until the next trip. Entities come whole or with the components
that the entry has wanted before, and are kept until an effect may have changed them.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from everwhile.sdk.curves import Reading
from everwhile.sdk.fields import frozen
from everwhile.sdk.host import EFFECTS, READS

_CHANGE_NO_ENTITY = ("emit", "narrate", "schedule", "cancel")
_CHANGE_THEIR_ENTITY = ("put", "drop", "write", "commit", "recurve")
_LABEL, _SEEN, _ROWS, _IS_WHOLE = 4, 5, 6, 7  # in an entity, after its header


class RuleError(Exception):
    """The engine refused a request."""


class _Header(NamedTuple):
    kind: str
    owner: str | None
    parent: int | None
    hidden: bool


def _plain(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise RuleError(f"{type(value).__name__} cannot be stored: use JSON's types")


# `json.dumps` would make this encoder again for each message. The guest's Python is pinned.
_chunks = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, _plain, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, False
)
_scan = json.JSONDecoder().raw_decode


def encode(document: Any) -> str:
    return "".join(_chunks(document, 0))


def decode(text: str) -> Any:
    return _scan(text)[0]


class RemoteHost:
    def __init__(self, trip: Callable[[str], str]) -> None:
        self._trip = trip
        self._context = None
        self._readable: frozenset[str] = frozenset()

    def begin(self, request: Mapping[str, Any]) -> None:
        self.actor, self.is_admin, self.now = request["actor"], request["is_admin"], request["now"]
        self._eager = request["careful"]
        self._entities: dict[Any, list[Any]] = dict(request["entities"])
        self._known = {(*asked,): answer for asked, answer in request["known"]}
        self.held: list[str] = []
        if request["context"] != self._context:
            context = self._ask("context")
            self.data, self._readable = frozen(context["data"]), frozenset(context["readable"])
            self._context = request["context"]

    def _ask(self, *request: Any) -> Any:
        requests, self.held = [*self.held, encode(request)], []
        reply = decode(self._trip(f"[{','.join(requests)}]"))
        if "error" in reply:
            raise RuleError(reply["error"])
        self._entities.update(reply.get("entities", ()))
        return reply["answer"]

    def _do(self, method: str, *arguments: Any) -> None:
        if method not in _CHANGE_NO_ENTITY:
            self._known.clear()
            if method in _CHANGE_THEIR_ENTITY:
                self._entities.pop(arguments[0], None)
            else:
                self._entities.clear()
        if self._eager:
            self._ask(method, *arguments)
        else:
            self.held.append(encode((method, *arguments)))

    def _list(self, *request: Any) -> Any:
        known = self._known.get(request)
        return self._ask(*request) if known is None else [*known]

    def create(self, *arguments: Any) -> Any:
        self._known.clear()
        return self._ask("create", *arguments)

    # A read that a kept entity cannot answer goes to the engine, whose reply brings that entity.

    def header(self, entity: int) -> _Header | None:
        kept = self._entities.get(entity) or self._ask("header", entity)
        return None if kept is None else tuple.__new__(_Header, kept[:_LABEL])

    def label(self, entity: int) -> Any:
        kept = self._entities.get(entity)
        return kept[_LABEL] if kept else self._ask("label", entity)

    def sees(self, entity: int, component: str | None, field: str | None) -> Any:
        kept = self._entities.get(entity) if field is None else None
        return kept[_SEEN] if kept else self._ask("sees", entity, component, field)

    def has(self, entity: int, component: str) -> Any:
        kept = self._entities.get(entity)
        if kept and (component in kept[_ROWS] or (kept[_IS_WHOLE] and component in self._readable)):
            return kept[_ROWS].get(component) is not None
        return self._ask("has", entity, component)

    def read(self, entity: int, component: str, field: str) -> Any:
        try:
            return self._entities[entity][_ROWS][component][field]
        except (KeyError, TypeError):  # not sent, or sent as absent
            return self._ask("read", entity, component, field)

    def reading(self, entity: int, component: str, field: str) -> Reading | None:
        try:
            raw = self._entities[entity][_ROWS][component][field]
        except (KeyError, TypeError):  # not sent, or sent as absent
            raw = self._ask("reading", entity, component, field)
        return None if raw is None else Reading.from_json(raw)


def _forwarded(way: Callable[..., Any], method: str) -> Callable[..., Any]:
    return lambda host, *arguments: way(host, method, *arguments)


for _method in (*READS, *EFFECTS):
    if not hasattr(RemoteHost, _method):
        _read = RemoteHost._list if _method in ("children", "present", "find") else RemoteHost._ask
        _way = RemoteHost._do if _method in EFFECTS else _read
        setattr(RemoteHost, _method, _forwarded(_way, _method))

"""A component known only by name, for rules that take the name from a world's files."""

from collections.abc import Mapping
from typing import Any

from everwhile.sdk.curves import constant
from everwhile.sdk.entities import Entity
from everwhile.sdk.fields import frozen
from everwhile.sdk.timed import Timed
from everwhile.sdk.turn import Turn


class ByName:
    """Values are JSON's. A number in a timed field stands for a value that does not move."""

    def __init__(self, entity: Entity, schema: Mapping[str, Any]) -> None:
        self._host, self._place = entity._host, (entity.id, schema["name"])
        self._timed = schema["timed"]
        self.fields: list[str] = schema["fields"]
        self.defaults: Mapping[str, Any] = frozen(schema["defaults"])

    @classmethod
    def on(cls, turn: Turn, entity: Entity, name: str) -> "ByName | None":
        """None unless the world has such a component, and this module may write it."""
        schema = turn._host.writable(name)
        return None if schema is None else cls(entity, schema)

    @property
    def is_there(self) -> bool:
        return self._host.has(*self._place)

    def add(self, values: Mapping[str, Any]) -> None:
        values = {**self.defaults, **values}
        self._host.put(*self._place, {key: self._stored(key, it) for key, it in values.items()})

    def drop(self) -> None:
        self._host.drop(*self._place)

    def holds(self, field: str, value: Any) -> bool:
        if field not in self._timed:
            return bool(frozen(self._host.read(*self._place, field)) == value)
        if (reading := self._host.reading(*self._place, field)) is None:
            return value is None
        return reading.curve.shape == constant().shape and reading.value() == value

    def set(self, field: str, value: Any) -> None:
        self._host.write(*self._place, field, self._stored(field, value))

    def _stored(self, field: str, value: Any) -> Any:
        return Timed(value).reading if field in self._timed and value is not None else value

"""One component's schema, its rows by entity, and its indexes."""

from typing import Any

import msgspec

from everwhile.kernel.journal import Journal
from everwhile.kernel.timed import Waterline
from everwhile.sdk.manifest import ComponentSpec


class Table:
    def __init__(self, schema: ComponentSpec, journal: Journal) -> None:
        self._journal = journal
        self.schema = schema
        self.name = schema.name
        self.fields = {field.name: field for field in schema.fields}
        self.timed = tuple(field.name for field in schema.fields if field.type == "timed")
        self.row_type: Any = msgspec.defstruct(
            "Row",
            [(name, Waterline | None if name in self.timed else Any, None) for name in self.fields],
            frozen=True,
            array_like=True,
            gc=False,
        )
        self.rows: dict[int, Any] = {}
        self.indexes: dict[str, dict[Any, dict[int, None]]] = {
            field.name: {} for field in schema.fields if field.indexed
        }

    def put(self, entity: int, row: Any) -> None:
        if self.indexes:
            self._reindex(entity, row)
        self._journal.put(self.rows, entity, row)

    def update(self, entity: int, field: str, value: Any) -> None:
        self.put(entity, msgspec.structs.replace(self.rows[entity], **{field: value}))

    def drop(self, entity: int) -> None:
        if entity in self.rows:
            self._reindex(entity, None)
            self._journal.drop(self.rows, entity)

    def _reindex(self, entity: int, row: Any) -> None:
        old_row = self.rows.get(entity)
        for field, index in self.indexes.items():
            old = None if old_row is None else getattr(old_row, field)
            new = None if row is None else getattr(row, field)
            if old != new:
                self._journal.drop_from(index, old, entity)
                if new is not None:
                    self._journal.put_in(index, new, entity, None)

    def take_rows_of(self, earlier: "Table") -> None:
        """Carry rows over from an earlier schema: a field keeps its value or takes its default."""
        kept = [name for name, field in earlier.fields.items() if self.keeps(name, field.type)]
        defaults = {name: field.default for name, field in self.fields.items()}
        for entity, row in earlier.rows.items():
            values = {name: getattr(row, name) for name in kept}
            self.put(entity, self.row_type(**{**defaults, **values}))

    def keeps(self, field: str, field_type: str) -> bool:
        return field in self.fields and self.fields[field].type == field_type

"""`where`: compiled to a test that sees only what its viewer does."""

import math
import operator
from collections.abc import Callable
from typing import Any

from everwhile.kernel.problems import Problem
from everwhile.kernel.query.names import find_field, find_table
from everwhile.kernel.tables import Table
from everwhile.sdk.manifest import FieldSpec

MAX_FILTER_DEPTH = 16
MAX_FILTER_TERMS = 64
Lookup = Callable[[int, Table, FieldSpec], Any]  # a visible, evaluated value, or None
Test = Callable[[int, Lookup], bool]
_MISSING: Any = object()
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SHAPES = "A filter is {field, op, value}, {all: [...]}, {any: [...]} or {not: {...}}."


def _bad(text: str) -> Problem:
    return Problem("bad_filter", text, message=text)


def _is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


class FilterCompiler:
    def __init__(self, tables: dict[str, Table]) -> None:
        self._tables = tables
        self.terms = 0

    def compile(self, where: Any, depth: int = 1) -> Test:
        self.terms += 1
        if depth > MAX_FILTER_DEPTH:
            raise _bad(f"A filter nests at most {MAX_FILTER_DEPTH} deep.")
        if self.terms > MAX_FILTER_TERMS:
            raise _bad(f"A filter has at most {MAX_FILTER_TERMS} terms.")
        if not isinstance(where, dict) or len(where.keys() & {"field", "all", "any", "not"}) != 1:
            raise _bad(_SHAPES)
        if "field" in where:
            return self._comparison(where)
        if "not" in where:
            inner = self.compile(where["not"], depth + 1)
            return lambda entity, lookup: not inner(entity, lookup)
        combine, members = (all, where["all"]) if "all" in where else (any, where["any"])
        if not isinstance(members, list):
            raise _bad(_SHAPES)
        tests = [self.compile(member, depth + 1) for member in members]
        return lambda entity, lookup: combine(test(entity, lookup) for test in tests)

    def _comparison(self, where: dict[str, Any]) -> Test:
        path, op, wanted = where["field"], where.get("op"), where.get("value", _MISSING)
        if not isinstance(path, str) or "." not in path or wanted is _MISSING:
            raise _bad("A comparison needs a field, written component.field, an op and a value.")
        component, _, name = path.rpartition(".")
        table = find_table(self._tables, component)
        field = find_field(table, name)
        if op in ("==", "!="):

            def equality(entity: int, lookup: Lookup) -> bool:
                value = lookup(entity, table, field)
                same_sort = isinstance(value, bool) == isinstance(wanted, bool)
                return bool(value is not None and same_sort and value == wanted) is bool(op == "==")

            return equality
        if not isinstance(op, str) or op not in _ORDERINGS:
            raise _bad("The op is one of <, <=, ==, !=, > and >=.")
        if not _is_number(wanted):
            raise _bad(f"The op {op} compares numbers only.")
        holds = _ORDERINGS[op]

        def ordering(entity: int, lookup: Lookup) -> bool:
            value = lookup(entity, table, field)
            return _is_number(value) and holds(value, wanted)

        return ordering

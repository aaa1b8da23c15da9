"""Looking up the names in a query, with the nearest one when there is no match."""

from collections.abc import Iterable

from everwhile.kernel.problems import MAX_ECHO, Problem, did_you_mean, nearest
from everwhile.kernel.tables import Table
from everwhile.sdk.manifest import FieldSpec


def unknown(what: str, name: str, known: Iterable[str], key: str = "name", **more: str) -> Problem:
    candidates = list(known)
    bare = [it for it in candidates if it.rpartition(".")[2] == name]  # its prefix was left off
    suggestion = bare[0] if bare else nearest(name, candidates)
    text = f"There is no {what} called {name[:MAX_ECHO]}.{did_you_mean(suggestion)}"
    return Problem(f"unknown_{what}", text, **more, **{key: name[:MAX_ECHO]}, nearest=suggestion)


def find_table(tables: dict[str, Table], component: str) -> Table:
    if component not in tables:
        raise unknown("component", component, tables)
    return tables[component]


def find_field(table: Table, field: str) -> FieldSpec:
    if field not in table.fields:
        raise unknown("field", field, table.fields, key="field", component=table.name)
    return table.fields[field]

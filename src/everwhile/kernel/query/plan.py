"""A query's shape, and the plan that it becomes once its depth and names are checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from everwhile.kernel.problems import Problem
from everwhile.kernel.query.filters import FilterCompiler, Test
from everwhile.kernel.query.names import find_field, find_table, unknown
from everwhile.kernel.tables import Table
from everwhile.kernel.world import World
from everwhile.sdk.manifest import FieldSpec

MAX_DEPTH = 4
MAX_BREADTH = 100
MAX_ENTITIES = 200
BUILT_IN_RELATIONS = ("contents", "in")

Select = dict[str, Literal["*"] | list[str]]


class Page(Struct):
    size: Annotated[int, Meta(ge=1, le=2**53)] = MAX_BREADTH
    after: int | str | None = None


class Branch(Struct):
    kinds: list[str] | None = None
    select: Select | None = None
    where: Any = None
    limit: Annotated[int, Meta(ge=0, le=2**53)] = MAX_BREADTH
    page: Page | None = None
    relations: dict[str, "Branch"] = {}


class Query(Struct):
    root: str | int | dict[str, str | int | None]
    select: Select | None = None
    relations: dict[str, Branch] = {}
    timed: Literal["value", "curve"] = "value"
    commands: bool = True
    after: Annotated[int, Meta(ge=0, le=2**53)] | None = None


@dataclass(slots=True)
class Plan:
    selection: list[tuple[Table, Sequence[FieldSpec]]]
    relations: dict[str, "Plan"]
    kinds: frozenset[str] | None = None
    test: Test | None = None
    cost: int = 1  # of examining one candidate
    limit: int = MAX_BREADTH
    page: Page | None = None


def parse(document: Any) -> Query:
    if (depth := _depth(document)) > MAX_DEPTH:
        text = f"The query follows relations {depth} deep; the most is {MAX_DEPTH}."
        raise Problem("too_deep", text, depth=depth, max=MAX_DEPTH)
    try:
        return msgspec.convert(document, Query)
    except msgspec.ValidationError as error:
        raise Problem("bad_query", f"That is not a query: {error}.", message=str(error)) from None


def _depth(document: Any) -> int:
    depth, level = -1, [document]
    while level:
        depth += 1
        branches = [it.get("relations") for it in level if isinstance(it, dict)]
        level = [child for it in branches if isinstance(it, dict) for child in it.values()]
    return depth


def make_plan(world: World, part: Query | Branch) -> Plan:
    tables = world.state.store.tables
    if part.select is None:
        plan = Plan([(table, table.schema.fields) for table in tables.values()], {})
    else:
        plan = Plan(
            [_selected(find_table(tables, name), it) for name, it in part.select.items()], {}
        )
    for name, branch in part.relations.items():
        if name not in BUILT_IN_RELATIONS and name not in world.definition.relations:
            raise unknown("relation", name, [*BUILT_IN_RELATIONS, *world.definition.relations])
        child = plan.relations[name] = make_plan(world, branch)
        child.kinds = frozenset(branch.kinds) if branch.kinds else None
        child.page = branch.page
        child.limit = branch.limit if branch.page is None else branch.page.size
        if child.limit > MAX_BREADTH:
            text = f"A relation gives at most {MAX_BREADTH} entities at a time."
            raise Problem("too_many", text, relation=name, found=child.limit, limit=MAX_BREADTH)
        if branch.where is not None:
            compiler = FilterCompiler(tables)
            child.test = compiler.compile(branch.where)
            child.cost += compiler.terms
    return plan


def _selected(table: Table, fields: str | list[str]) -> tuple[Table, Sequence[FieldSpec]]:
    if fields == "*":
        return table, table.schema.fields
    return table, [find_field(table, name) for name in dict.fromkeys(fields)]

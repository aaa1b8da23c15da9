"""Putting an author's components on rooms and things, from `with`. A folder need not list it.

It may write anything, so that the author's modules need no capability for this. Loading a world
refuses a `with` that names a component of any module but the folder's own.
"""

from collections.abc import Mapping
from typing import Any

from everwhile.sdk import Component, Entity, Module, Payload, Turn, admin_only
from everwhile.sdk.by_name import ByName
from everwhile.worlds.common.rooms import Room
from everwhile.worlds.common.things import Thing

fittings = Module("fittings", writes=["*.*"], listens=["world.started"])

Fitted = Mapping[str, Mapping[str, Any]]
_HOLDERS: dict[str, type[Room | Thing]] = {"rooms": Room, "things": Thing}


@fittings.component
class FittingPlan(Component):
    """What `with` last said of a room or thing. It is kept apart, so as not to bar a removal."""

    label: str = admin_only()
    holder: int = admin_only()
    components: Fitted = admin_only()


@fittings.on("world.started")
def fit(turn: Turn, _: Payload) -> None:
    plans = {it.label: it for it in turn.find(FittingPlan)}
    for table, holder in _HOLDERS.items():
        entries = turn.data.get(table)
        for key, entry in entries.items() if isinstance(entries, Mapping) else ():
            wanted = entry.get("with", {}) if isinstance(entry, Mapping) else {}
            plan = plans.get(label := f"{table}.{key}")
            if (wanted or plan) and (found := turn.find(holder, key=key)):
                _refit(turn, found[0].entity, label, plan, wanted)


def _refit(
    turn: Turn, entity: Entity, label: str, plan: FittingPlan | None, wanted: Fitted
) -> None:
    before = plan.components if plan and plan.holder == entity.id else {}
    fitted = {}
    for name in {**before, **wanted}:
        if (component := ByName.on(turn, entity, name)) is None:
            continue  # its module is not loaded
        if name in wanted:
            _revise(component, before.get(name), wanted[name])
            fitted[name] = wanted[name]
        else:
            component.drop()
    if fitted != before:
        keeper = plan.entity if plan else turn.create("plan", hidden=True)
        keeper.add(FittingPlan(label=label, holder=entity.id, components=fitted))


def _revise(component: ByName, before: Mapping[str, Any] | None, wanted: Mapping[str, Any]) -> None:
    """A field that play has changed is state, and the file gives only where it starts."""
    if not component.is_there:
        if before is None:
            component.add(wanted)
        return
    old, new = {**component.defaults, **(before or {})}, {**component.defaults, **wanted}
    for field in component.fields:
        edited = field in old and field in new and old[field] != new[field]
        if edited and component.holds(field, old[field]):
            component.set(field, new[field])

"""An entity as a test reads it: by its fields' own names, as they are at each reading."""

from typing import TYPE_CHECKING, Any

from everwhile.kernel.problems import did_you_mean, nearest
from everwhile.kernel.query.observe import observe
from everwhile.kernel.query.plan import parse
from everwhile.kernel.roster import CITIZEN
from everwhile.kernel.visibility import Viewer
from everwhile.sdk.names import phrase_key

if TYPE_CHECKING:
    from everwhile.testing.rehearsal import Rehearsal

__tracebackhide__ = True


class EntityView:
    """`lamp.oil`, or `lamp["lantern.oil"]`. It holds only what its viewer may see."""

    __slots__ = ("_rehearsal", "_viewer", "id")  # so that assigning to a field is an error

    def __init__(self, rehearsal: "Rehearsal", viewer: Viewer, entity: int) -> None:
        self._rehearsal, self._viewer, self.id = rehearsal, viewer, entity

    def _node(self) -> dict[str, Any]:
        world = self._rehearsal.world
        if not world.sight.sees(self._viewer, self.id):
            raise LookupError(f"Entity {self.id} is gone, or out of sight.")
        query = parse({"root": self.id, "commands": False})
        node: dict[str, Any] = observe(world, self._viewer, query)["root"]
        return node

    @property
    def fields(self) -> dict[str, Any]:
        """Every field by `component.field`. A timed one is its present value."""
        return {
            f"{component.rpartition('.')[2]}.{field}": value
            for component, row in self._node()["components"].items()
            for field, value in row.items()
        }

    def _called(self, name: str) -> dict[str, Any]:
        return {path: it for path, it in self.fields.items() if path.endswith(f".{name}")}

    @property
    def name(self) -> str:
        node = self._node()
        names = [node["owner"]] if node["kind"] == CITIZEN else self._called("name").values()
        return str(next(filter(None, names), node["kind"]))

    @property
    def place(self) -> "EntityView | None":
        """The room that it is in, or whoever carries it."""
        parent = self._node()["parent"]
        return None if parent is None else EntityView(self._rehearsal, self._viewer, parent)

    @property
    def contents(self) -> list["EntityView"]:
        inside = self._rehearsal.world.state.store.contents(self.id)
        return _visible(self._rehearsal, self._viewer, inside)

    def __getitem__(self, path: str) -> Any:
        if path not in (fields := self.fields):
            raise KeyError(self._lacks(path))
        return fields[path]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if not (found := self._called(name)):
            raise AttributeError(self._lacks(name))
        if len(found) > 1:
            choices = " or ".join(f'["{path}"]' for path in found)
            raise AttributeError(f"{self.name} has more than one {name}. Write {choices}.")
        return found.popitem()[1]

    def _lacks(self, name: str) -> str:
        shown = f" that {self._viewer.name} can see" if self._viewer.name else ""
        return f"{self.name} has no field {name}{shown}. It has: {', '.join(self.fields)}."

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EntityView) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        if not self._rehearsal.world.sight.sees(self._viewer, self.id):
            return f"<entity {self.id}, gone or out of sight>"
        return f"<{self.name} {self.fields}>"


def _visible(rehearsal: "Rehearsal", viewer: Viewer, entities: list[int]) -> list[EntityView]:
    sees = rehearsal.world.sight.sees
    return [EntityView(rehearsal, viewer, it) for it in entities if sees(viewer, it)]


def find_view(rehearsal: "Rehearsal", viewer: Viewer, words: str) -> EntityView:
    """The one entity with this key or, if none has it, this name."""
    views = _visible(rehearsal, viewer, [*rehearsal.world.state.store.nodes])
    keys = [(key, view) for view in views for key in view._called("key").values()]
    names = [(view.name, view) for view in views]
    for labels in (keys, names):
        found = {view for label, view in labels if phrase_key(str(label)) == phrase_key(words)}
        if len(found) > 1:
            raise LookupError(f"{len(found)} entities are called {words!r}. Use `contents`.")
        if found:
            return found.pop()
    hint = did_you_mean(nearest(words, {str(label) for label, _ in keys + names}))
    seen = f" that {viewer.name} can see" if viewer.name else ""
    raise LookupError(f"Nothing{seen} is called {words!r}.{hint}")

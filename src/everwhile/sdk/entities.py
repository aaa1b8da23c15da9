"""Entities and components as a rule sees them: live views, which hold no state of their own."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, dataclass_transform

from everwhile.sdk.fields import admin_only, field, owner_only, party_only
from everwhile.sdk.host import Header, Host, Refused
from everwhile.sdk.timed import Timed


class _Slotted(type):
    """Gives components no `__dict__`, so that assigning to a misspelt field is an error."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "_Slotted":
        return super().__new__(cls, name, bases, {"__slots__": (), **namespace})

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattr__(cls, name: str) -> Any:
            if name == "declared_name":
                raise AttributeError(f"{cls.__name__} needs its module's @component decorator")
            raise AttributeError(f"{cls.__name__} has no {name}")


@dataclass_transform(
    kw_only_default=True, field_specifiers=(field, party_only, owner_only, admin_only)
)
class Component(metaclass=_Slotted):
    """Typed fields on an entity. Call the class to make values for `create` or `Entity.add`."""

    __slots__ = ("_host", "_id", "_values")
    declared_name: ClassVar[str]
    _host: Host
    _id: int

    def __init__(self, **values: Any) -> None:
        self._values = {
            name: value.reading if isinstance(value, Timed) else value
            for name, value in values.items()
        }

    @classmethod
    def _view(cls, host: Host, entity: int) -> Self:
        view = object.__new__(cls)
        view._host = host
        view._id = entity
        return view

    @property
    def entity(self) -> "Entity":
        return Entity(self._host, self._id)


C = TypeVar("C", bound=Component)


class Entity:
    """A thing in the world. `entity[Lantern]` is its lantern component."""

    __slots__ = ("_host", "id")

    def __init__(self, host: Host, entity: int) -> None:
        self._host = host
        self.id = entity

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"Entity({self.id})"

    def _header(self) -> Header:
        header = self._host.header(self.id)
        if header is None:
            raise LookupError(f"entity {self.id} no longer exists")
        return header

    @property
    def kind(self) -> str:
        return self._header().kind

    @property
    def owner(self) -> str | None:
        return self._header().owner

    @property
    def name(self) -> str:
        """A citizen's name; else the `name` field of one of its components; else its kind."""
        return self._host.label(self.id)

    @property
    def parent(self) -> "Entity | None":
        parent = self._header().parent
        return None if parent is None else Entity(self._host, parent)

    @property
    def place(self) -> "Entity":
        """The parent, for an entity that must be somewhere."""
        parent = self._header().parent
        if parent is None:
            raise Refused(f"{self.name} is nowhere.")
        return Entity(self._host, parent)

    @property
    def hidden(self) -> bool:
        """A hidden entity, and all inside it, exists only for its owner and for admins."""
        return self._header().hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._host.hide(self.id, hidden)

    def __getitem__(self, component: type[C]) -> C:
        if not self._host.has(self.id, component.declared_name):
            raise LookupError(f"entity {self.id} has no {component.declared_name}")
        return component._view(self._host, self.id)

    def get(self, component: type[C]) -> C | None:
        host = self._host
        return (
            component._view(host, self.id) if host.has(self.id, component.declared_name) else None
        )

    def add(self, component: C) -> C:
        """Give the entity a component, replacing any of the same type."""
        self._host.put(self.id, type(component).declared_name, component._values)
        return component._view(self._host, self.id)

    def drop(self, component: type[Component]) -> None:
        self._host.drop(self.id, component.declared_name)

    def contents(self, kind: str | None = None) -> list["Entity"]:
        """What is directly inside, in id order, hidden things included."""
        host = self._host
        return [Entity(host, child) for child in host.children(self.id, kind, None)]

    def holding(self, component: type[C]) -> list[C]:
        """That component of each thing directly inside that has it, in id order."""
        host = self._host
        children = host.children(self.id, None, component.declared_name)
        return [component._view(host, child) for child in children]

    def move_to(self, parent: "Entity | None") -> None:
        self._host.move(self.id, None if parent is None else parent.id)

    def remove(self) -> None:
        """Destroy the entity and everything inside it."""
        self._host.remove(self.id)


Whom = str | Entity | Iterable[str | Entity]


def citizen_names(whom: Whom) -> list[str]:
    several = [whom] if isinstance(whom, str | Entity) else whom
    return [one if isinstance(one, str) else one.name for one in several]

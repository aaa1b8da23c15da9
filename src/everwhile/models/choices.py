"""Which model does what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from everwhile.models.providers import DEFAULT_EMBEDDED, Choice
from everwhile.sdk.names import name_key


@dataclass(frozen=True)
class Choices:
    default: Choice | None = None
    roles: Mapping[str, Choice] = field(default_factory=dict)
    residents: Mapping[str, Choice] = field(default_factory=dict)  # by `name_key`

    def all(self) -> list[Choice]:
        named = [self.default, *self.roles.values(), *self.residents.values()]
        return list(dict.fromkeys(filter(None, named)))

    def pick(self, role: str, resident: str | None = None, wanted: str = "") -> Choice | None:
        """`wanted` comes from a world's file, so it can only point at what the user has chosen."""
        if resident and (own := self.residents.get(name_key(resident))):
            return own
        if wanted:
            wanted = f"embedded:{DEFAULT_EMBEDDED}" if wanted == "embedded" else wanted
            if known := next((it for it in self.all() if str(it) == wanted), None):
                return known
        return self.roles.get(role, self.default)

"""What a module asks for beyond its own components, in words that an operator can consent to."""

from fnmatch import fnmatchcase

from everwhile.sdk.manifest import Manifest


def capabilities(manifest: Manifest) -> list[tuple[str, str]]:
    own = f"{manifest.name}."
    asked = [("reads", it) for it in manifest.reads if not it.startswith(own)]
    asked += [("writes", it) for it in manifest.writes if not it.startswith(own)]
    asked += [("listens to", it) for it in manifest.listens]
    asked += [("extends", it.name) for it in manifest.components if not it.name.startswith(own)]
    asked += [("replaces the verb", it.verb) for it in manifest.commands if it.replaces]
    return [*dict.fromkeys(asked)]


def gained(old: Manifest | None, new: Manifest) -> list[str]:
    """A pattern is no gain if one that was already granted covers it. Writing includes reading."""
    held = capabilities(old) if old else []
    held += [("reads", pattern) for how, pattern in held if how == "writes"]
    return [
        f"{how} {wanted}"
        for how, wanted in capabilities(new)
        if not any(how == way and fnmatchcase(wanted, pattern) for way, pattern in held)
    ]

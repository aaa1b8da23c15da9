"""Merging the exits that a file gives with those that play has made."""

from collections.abc import Mapping

Ways = Mapping[str, int]


def merged_exits(planned_before: Ways, planned: Ways, standing: Ways) -> dict[str, int]:
    """The file's edits apply to each exit that play has left as the file had it."""
    merged = dict(standing)
    for name in {**planned_before, **planned}:
        if standing.get(name) == planned_before.get(name):
            if name in planned:
                merged[name] = planned[name]
            else:
                del merged[name]
    return merged


def free_name(name: str, taken: Ways) -> str:
    """`north`, or else `north-2`."""
    numbered = (f"{name}-{number}" for number in range(2, len(taken) + 2))
    return next(it for it in (name, *numbered) if it not in taken)

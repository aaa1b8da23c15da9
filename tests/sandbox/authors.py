"""Rules written as an author would write them, in files of their own."""

from textwrap import dedent

from everwhile.modules.code import Code
from everwhile.modules.trust import load_rules
from everwhile.testing import Rehearsal, world_of

OPENING = """\
from everwhile.sdk import *
rules = Module("rules", writes=["world.entities"], listens=["ping", "citizen.arrived"])
@rules.component
class Mark(Component):
    count: int = 0
    sizes: dict[str, int] = {}
@rules.command
def fine(turn: Turn) -> str:
    return "Fine."
"""
FIRST_LINE = OPENING.count("\n") + 1


def rules_of(source, trust="bundled", **others):
    files = {"rules.py": OPENING + dedent(source).lstrip("\n")}
    return load_rules(
        Code("rules", files | {f"{it}.py": text for it, text in others.items()}), trust
    )


def trying(*lines):
    """The source of a verb `act`, which changes the world and then runs these lines."""
    body = ["turn.actor.add(Mark(count=1))", *lines, 'return "Done."']
    return "@rules.command\ndef act(turn: Turn) -> str:\n" + "".join(f"    {it}\n" for it in body)


def staged(source, *before, **options):
    world = Rehearsal(world_of(*before, rules_of(source, **options), perception="everywhere"))
    return world, world.join("ada", admin=True)

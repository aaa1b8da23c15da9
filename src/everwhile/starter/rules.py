"""The rules of this world. They run in a sandbox, and may be changed while people play."""

from everwhile.sdk import Component, Module, Nearby, Refused, Timed, Turn, linear

rules = Module("rules")


# A component is typed data on a thing. world.yaml says which things have it.
@rules.component
class Lamp(Component):
    flame: Timed  # a number that moves by itself


@rules.component
class Bell(Component):
    rings: int = 0


# A function is a verb, and its docstring is its help. Raising Refused undoes all that it did.
@rules.command
def light(turn: Turn, lamp: Nearby[Lamp]) -> str:
    """Light a lamp, which burns for ten minutes.

    Example: light lamp
    """
    if lamp.flame.now > 0:
        raise Refused("It is already burning.")
    lamp.flame = Timed(100, linear(per_minute=-10), floor=0, ceiling=100)
    turn.tell_room(f"{turn.actor.name} lights a lamp.")
    return "The flame takes, and the shadows step back."


@rules.command
def ring(turn: Turn, bell: Nearby[Bell]) -> str:
    """Ring a bell, and see who comes.

    Example: ring bell
    """
    bell.rings += 1
    turn.tell_room(f"{turn.actor.name} rings the bell.")
    answer = turn.random.choice(["A curtain moves.", "A crow answers.", "The hedge goes quiet."])
    return f"Clang. {answer}"

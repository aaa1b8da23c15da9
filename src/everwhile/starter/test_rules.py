"""Run these with `pytest`. Each gets a new world in memory, whose clock moves only when told to."""

from everwhile.sdk import MINUTE
from everwhile.testing import Rehearsal


def test_a_burning_lamp_cannot_be_lit_again() -> None:
    ada = Rehearsal(__file__).join("ada")
    ada.do("light lamp")
    assert "already burning" in ada.type("light lamp").prose


def test_the_flame_sinks_by_itself() -> None:
    world = Rehearsal(__file__)
    world.join("ada").do("light lamp")
    world.advance(5 * MINUTE)
    assert world.find("lamp").flame == 50


def test_others_hear_the_bell() -> None:
    world = Rehearsal(__file__)
    ada, bo = world.join("ada"), world.join("bo")
    ada.do("ring bell")
    assert "ada rings the bell." in bo.heard()

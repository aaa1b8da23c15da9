"""Rooms that citizens dig, describe and keep, and that fade when nobody comes."""

from everwhile.worlds.disremembered.building import digging, editing, fading
from everwhile.worlds.disremembered.building.dug_rooms import DugRoom, building

__all__ = ["DugRoom", "building", "digging", "editing", "fading"]

"""Hit points come back by themselves; resting only reports on it."""

import math

from everwhile.sdk import SECOND, Reply, Turn
from everwhile.worlds.common.wording import duration
from everwhile.worlds.disremembered.combat.bodies import MAX_HP, Body, combat, shown_hp
from everwhile.worlds.disremembered.memory import on_pto


@combat.command(public=True)
def rest(turn: Turn) -> Reply:
    """See how hurt you are. You heal at the same pace whatever you do.

    Example: rest
    """
    hp = turn.actor[Body].hp
    wait = hp.time_until(MAX_HP) or 0
    line = "whole" if not wait else "not_healing" if on_pto(turn, turn.actor) else "healing"
    summary = turn.prose(line, hp=shown_hp(hp.now), max_hp=MAX_HP, wait=duration(wait))
    return Reply(
        summary,
        {"hp": hp.now, "max_hp": MAX_HP, "full_in_seconds": math.ceil(round(wait) / SECOND)},
    )

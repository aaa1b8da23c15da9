"""Giving a chunk to another citizen."""

from everwhile.sdk import AnyCitizen, Entity, Module, Reply, Turn
from everwhile.worlds.common.speech import address, ignorers
from everwhile.worlds.disremembered.combat.bodies import Body
from everwhile.worlds.disremembered.memory import OwnChunk, hand_over, label, on_pto

gifts = Module(
    "gifts", reads=["combat.body", "speech.voice"], writes=["memory.chunk", "world.entities"]
)


def _check_may_give(turn: Turn, to: Entity) -> None:
    me = turn.actor
    if to == me:
        raise turn.refusal("not_yourself")
    if to.name not in turn.present(me.place):
        raise turn.refusal("give_absent", name=to.name)
    if me[Body].engaged is not None:  # or a chunk could be put out of death's reach
        raise turn.refusal("give_in_fight")
    if to[Body].engaged is not None:
        raise turn.refusal("give_to_fighter", name=to.name)
    if on_pto(turn, to):  # or a friend's stopped clock would keep chunks fresh for ever
        raise turn.refusal("give_to_pto", name=to.name)
    if to.name in ignorers(me):  # the giver may guess why, but does not lose the chunk
        raise turn.refusal("give_declined", name=to.name)


@gifts.command(public=True, replaces=True)  # that of common.things, in a world that adds it
def give(turn: Turn, chunk: OwnChunk, citizen: AnyCitizen) -> Reply:
    """Give a chunk to someone in the room. It goes on fading just as it was.

    chunk: One of yours. A shelved one goes to their palace.
    citizen: Someone here, who is neither fighting nor on time off.
    Example: give chunk-12 to wren
    """
    _check_may_give(turn, citizen)
    me, name, gift, value = turn.actor, citizen.name, label(chunk), chunk.value.now
    result = {"to": name, "spent": chunk.entity.id, "with": chunk.source}
    new = hand_over(turn, chunk, citizen, chunk.tier)
    line = "given" if new.tier == "active" else "given_shelved"
    turn.tell(citizen, turn.prose(line, name=me.name, chunk=label(new), value=value))
    if not (me.hidden or citizen.hidden):
        onlookers = [it for it in turn.present(me.place) if it not in (me.name, name)]
        address(turn, onlookers, turn.prose("gives", name=me.name, other=name))
    turn.emit("given", {**result, "by": me.name}, about=citizen if citizen.hidden else me)
    summary = turn.prose("you_give", chunk=gift, name=name, value=value)
    return Reply(summary, {**result, "value": value})

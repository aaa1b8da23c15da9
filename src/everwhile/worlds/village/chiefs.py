"""What a chief may do: choose the next project, and be heard everywhere. Nobody has to obey."""

from everwhile.sdk import HOUR, Component, Entity, Module, Reply, Speech, Turn, admin_only
from everwhile.worlds.common.speech import address, check_speech
from everwhile.worlds.village.annals import ring
from everwhile.worlds.village.bodies import ACTS, SENSES, acting
from everwhile.worlds.village.pledges import Support
from everwhile.worlds.village.projects import build_if_possible, ledger, planned, unbuilt
from everwhile.worlds.village.senses import bell_hearers
from everwhile.worlds.village.weights import MEMORABLE, NOTICED
from everwhile.worlds.village.wording import lots, name_of, require_key

chiefs = Module(
    "chiefs", reads=[*SENSES, "pledges.*"], writes=[*ACTS, "projects.*", "store.stock", "annals.*"]
)

HOURS_BETWEEN_PROCLAMATIONS = 6


@chiefs.component
class Proclaimed(Component):
    at: float = admin_only()


def may_proclaim(turn: Turn, body: Entity) -> bool:
    last = body.get(Proclaimed)
    is_due = last is None or turn.clock().time - last.at >= HOURS_BETWEEN_PROCLAMATIONS * HOUR
    return is_due and body[Support].chief


def plannable(turn: Turn, body: Entity) -> list[str]:
    return [it for it in unbuilt(turn) if it != planned(turn)] if body[Support].chief else []


def _acting_chief(turn: Turn) -> Entity:
    me = acting(turn)
    if not me[Support].chief:
        raise turn.refusal("not_chief")
    return me


@chiefs.command
def plan(turn: Turn, project: str) -> Reply:
    """As chief, choose what the village builds next. It goes up once the store can spare the cost.

    project: One that is not built yet.
    Example: plan granary
    """
    me, key = _acting_chief(turn), require_key(turn, "projects", project)
    name = name_of(turn, "projects", key)
    if key not in plannable(turn, me):
        raise turn.refusal("already_planned", project=name)
    ledger(turn).chosen = key
    ring(turn, turn.prose("plans", name=me.name, project=name), NOTICED)
    build_if_possible(turn)
    costs = lots(turn, turn.data["projects"][key]["costs"])
    return Reply(turn.prose("you_plan", project=name, costs=costs), {"project": name})


@chiefs.command
def proclaim(turn: Turn, text: Speech) -> Reply:
    """As chief, sound the horn and address everyone awake. It can be done once in six hours.

    text: Up to 600 characters.
    Example: proclaim The frost comes tonight, and we are short of wood.
    """
    me = _acting_chief(turn)
    check_speech(turn, text)
    if not may_proclaim(turn, me):
        raise turn.refusal("proclaimed_lately", hours=HOURS_BETWEEN_PROCLAMATIONS)
    me.add(Proclaimed(at=turn.clock().time))
    hearers = [name for name in bell_hearers(turn) if name != me.name]
    address(turn, hearers, turn.prose("proclaims", name=me.name, words=text), text, MEMORABLE)
    return Reply(turn.prose("you_proclaim", words=text), {"text": text})

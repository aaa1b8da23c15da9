"""What the world answers to an ASK. Each line of an answer becomes a FACT."""

from everwhile.sdk import Entity, Module, Turn, name_key
from everwhile.worlds.common.presence import traces
from everwhile.worlds.common.rooms import Room, others_present, ways_out
from everwhile.worlds.common.wording import counted, listed
from everwhile.worlds.disremembered.combat import Body
from everwhile.worlds.disremembered.creatures import Creature, title
from everwhile.worlds.disremembered.memory import attack_at, chunks_of, level_of

questions = Module(
    "questions", reads=["rooms.*", "presence.*", "creatures.*", "memory.chunk", "combat.body"]
)

NAMES_IN_A_FACT = 8


def _citizen(turn: Turn, who: str) -> Entity:
    citizen = (
        turn.actor if who.lower() in ("me", "my", "i", "myself", "self") else turn.citizen(who)
    )
    if citizen is None or not turn.sees(citizen):
        raise turn.refusal("no_such_citizen", name=who)
    return citizen


def _squeezed(name: str) -> str:
    return "".join(word for word in name_key(name).replace("-", " ").split() if word != "the")


def _room(turn: Turn, called: str | None) -> Entity:
    if called is None:
        return turn.actor.place
    wanted = _squeezed(called)
    for room in turn.find(Room, key=called.lower()) or turn.find(Room):
        if wanted in (_squeezed(room.key), _squeezed(room.name)) and turn.sees(room.entity):
            return room.entity
    raise turn.refusal("no_such_room", name=called)


@questions.question(r"^what is here\?$")
def what_is_here(turn: Turn) -> str:
    """Example: What is here?"""
    here = turn.actor.place
    lines = [turn.prose("answer_room", room=here.name, key=here[Room].key)]
    for it in here.holding(Creature):
        found = {"creature": title(it), "kind": it.name, "id": it.entity.id}
        lines.append(turn.prose("answer_creature", **found, hp=it.hp, max_hp=it.max_hp))
    lines.append(turn.prose("answer_exits", exits=listed(turn, [*ways_out(turn, here)])))
    return "\n".join(lines)


@questions.question(r"^who is here\?$")
def who_is_here(turn: Turn) -> str:
    """Example: Who is here?"""
    here = turn.actor.place
    others, gone = others_present(turn, here), [name for name, _ in traces(turn, here)]
    names = listed(turn, others, NAMES_IN_A_FACT)
    lines = [turn.prose("answer_company" if others else "answer_alone", names=names)]
    if gone:
        lines.append(turn.prose("answer_traces", names=listed(turn, gone, NAMES_IN_A_FACT)))
    return "\n".join(lines)


@questions.question(r"^what is the (?:room|location|position) of (?P<who>\S+)\?$")
@questions.question(r"^what is (?P<who>my) (?:room|location|position)\?$")
@questions.question(r"^where (?:is|am) (?P<who>\S+)\?$")
def where_is(turn: Turn, who: str) -> str:
    """Example: Where is wren?"""
    citizen = _citizen(turn, who)
    return turn.prose("answer_where", name=citizen.name, room=citizen.place.name)


@questions.question(r"^what is (?P<who>my) (?P<measure>level|attack)\?$")
@questions.question(r"^what is the (?P<measure>level|attack) of (?P<who>\S+)\?$")
def strength(turn: Turn, measure: str, who: str) -> str:
    """Example: What is the level of me?
    Example: What is the attack of me?
    """
    citizen = _citizen(turn, who)
    if not all(turn.sees(chunk, "value") for chunk in chunks_of(citizen)):
        raise turn.refusal("not_visible", measure=measure.lower(), name=citizen.name)
    level = level_of(citizen)
    return turn.prose(
        f"answer_{name_key(measure)}", name=citizen.name, level=level, attack=attack_at(level)
    )


@questions.question(r"^what (?:is|are) (?P<who>my) (?:hit points|hp|health)\?$")
@questions.question(r"^what (?:is|are) the (?:hit points|hp|health) of (?P<who>\S+)\?$")
def health(turn: Turn, who: str) -> str:
    """Example: What is the health of wren?"""
    citizen = _citizen(turn, who)
    body = citizen[Body]
    return turn.prose("answer_hp", name=citizen.name, hp=round(body.hp.now, 1), max_hp=body.max_hp)


@questions.question(r"^how many chunks (?:does|do) (?P<who>\S+) (?:hold|have)\?$")
def chunk_count(turn: Turn, who: str) -> str:
    """Example: How many chunks does wren hold?"""
    citizen = _citizen(turn, who)
    return turn.prose(
        "answer_chunks", name=citizen.name, count=counted(len(chunks_of(citizen)), "chunk")
    )


@questions.question(r"^how many (?P<kind>creature|citizen)s are (?:here|in (?P<room>.+))\?$")
def head_count(turn: Turn, kind: str, room: str | None = None) -> str:
    """Example: How many creatures are here?
    Example: How many citizens are in the fogbank?
    """
    place, kind = _room(turn, room), name_key(kind)
    found = place.holding(Creature) if kind == "creature" else turn.present(place, in_sight=True)
    return turn.prose("answer_count", room=place.name, count=counted(len(found), kind))

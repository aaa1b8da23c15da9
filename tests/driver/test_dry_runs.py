from msgspec.structs import replace

from everwhile import clear
from everwhile.sdk import Module, Turn
from everwhile.testing import Player, Rehearsal, world_of

dice = Module("dice")


@dice.command
def roll(turn: Turn) -> str:
    """Roll a very large die."""
    return f"You roll {turn.random.randrange(10**9)}."


def dry(player, world):
    return Player(world, replace(player.caller, dry=True))


def test_a_dry_run_foretells_no_roll_and_moves_no_later_one():
    def rolls(*, trying):
        world = Rehearsal(world_of(dice, perception="everywhere"))
        ada = world.join("ada")
        tried = dry(ada, world).type("roll").prose if trying else ""
        return tried, ada.type("roll").prose

    tried, real = rolls(trying=True)
    assert tried.startswith("You roll")
    assert tried != real
    assert real == rolls(trying=False)[1]


def test_where_things_are_out_of_sight_a_dry_run_says_only_what_is_accepted():
    world = Rehearsal(world_of(dice, perception="place"))
    answer = dry(world.join("ada"), world).type("roll")
    assert (answer.ok, answer.prose, answer.result) == (True, "The world accepts roll.", None)
    assert not clear.check(answer.reply, world.stage.vocabulary).errors


def test_a_dry_fight_leaves_state_budget_and_inbox_as_they_were():
    world = Rehearsal("disremembered", rate_limits=True)
    ada, bo = world.join("ada"), world.join("bo")
    bo.do("say good luck")
    before = ada.observe({"root": "here", "relations": {"contents": {}}}), world.world.state.seq
    statements = ["[DO] I MUST travel east.", "[DO] I MUST attack the wisp.", "[DO] I MUST rest."]
    answer = dry(ada, world).send(statements)
    assert "wisp" in answer.prose
    assert not clear.check(answer.reply, world.stage.vocabulary).errors
    assert answer.budget_remaining == 60
    assert before == (ada.observe({"root": "here", "relations": {"contents": {}}}), world.log.head)
    assert "good luck" in ada.type("time").missed[-1]


def test_a_dry_run_bans_nobody():
    world = Rehearsal(world_of())
    world.join("bo")
    assert dry(world.join("ada", admin=True), world).type("ban bo").ok
    assert world.stage.keeper.ban_of("bo") is None

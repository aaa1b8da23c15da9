"""Several players doing anything at all, with waits and restarts between."""

from random import Random

import pytest

from everwhile import clear
from everwhile.sdk import DAY, HOUR, MINUTE, SECOND
from tests.disremembered.city import City, body

NAMES = ["ada", "O'Neil", "mary-ann", "さくら"]
WAYS = ["in", "up", "west", "trap-door", "back", "to", "x1"]
TEXTS = ["The Old Kiln", "ab", 'He said "no". It was {cold}', "月。星", "the gate", "[src:x]", "…"]
WAITS = [1, SECOND, 4 * SECOND, 4 * SECOND, 12 * SECOND, MINUTE, 11 * MINUTE, 3 * HOUR, 90 * DAY]


def a_line(dice, player):
    def inside(root, kind):
        query = {"root": root, "relations": {"contents": {"kinds": [kind], "page": {}}}}
        return [it["id"] for it in player.observe(query)["relations"]["contents"]]

    pick = dice.choice
    exits = list(player.observe({"root": "here"})["components"]["disremembered.exits"]["exits"])
    chunk = pick(inside("window", "chunk") + inside("palace", "chunk") or [1])
    creature = pick([*inside("here", "creature") * 3, "", "wisp", "the hollow"])
    return pick(
        [
            *[f"travel {pick(exits)}"] * 6,
            *[f"attack {creature}"] * 5,
            *[f"remember {chunk} {creature}"] * 3,
            f"dig {pick(WAYS)} chunk-{chunk} {pick(TEXTS)}",
            f"{pick(['shelve', 'reminisce'])} {chunk}",
            f"{pick(['describe', 'append', 'name', 'say'])} {pick(TEXTS)}",
            f"permit {pick(NAMES)} {pick(['', 0.001, 5])}",
            f"{pick(['emote', 'chat', f'tell {pick(NAMES)}'])} {pick([*TEXTS, 'on', 'off'])}",
            f"give {chunk} {pick(NAMES)}",
            f"{pick(['ignore', 'unignore', 'unmute', 'tell'])} {pick(NAMES)}",
            pick(["who", "ignore", f"mute {pick(NAMES)} {pick(['', 0.001, 5])}"]),
            f"revoke {pick(NAMES)}",
            pick(["look", "chunks", "palace", "rest", "time", "log 30", "help"]),
            pick(["pto", "freeze", "retreat"]),
            *["resume", "thaw", "retreat"],
        ]
    )


@pytest.mark.parametrize(("seed", "half_life"), [(1, ""), (2, ""), (3, "10"), (4, "0.001")])
def test_no_rule_fails_and_every_report_passes_the_checker(seed, half_life):
    dice, city = Random(seed), City(seed, half_life)
    players = [city.join(name, admin=name == "ada") for name in NAMES]
    questions = players[0].type("help questions").prose.split("\n")[1:]
    for _ in range(700):
        player, roll = dice.choice(players), dice.random()
        if roll < 0.12:
            city.advance(dice.choice(WAITS))
        elif roll < 0.125:
            city.restart()
        elif roll < 0.15:
            city.join(player.name)
        elif roll < 0.23 and not player.do("time")["on_pto"]:
            city.earn(player, dice.choice([1, 70, 600]), dice.choice([0, 0.5, 1]))
        if roll > 0.95:
            question = dice.choice(questions).strip().replace("wren", dice.choice(NAMES))
            answer = player.send([f"[ASK] {question}"], "QUERY")
        else:
            answer = player.type(a_line(dice, player))
        assert "A rule of this world failed" not in answer.prose, answer.message
        assert (answer.detail or {}).get("reason") != "internal", answer.message
        assert clear.check(answer.reply, city.stage.vocabulary).verdict == "PASS", answer.reply
        fighting = [opponent for it in players if (opponent := body(it)["engaged"])]
        assert city.pending("strike") == len(fighting)
        if opponent := body(player)["engaged"]:
            here = player.observe({"root": "here"})["id"]
            assert player.observe({"root": {"entity": opponent}})["parent"] == here
    assert city.logged("job.failed") == []
    assert all(city.logged(kind) for kind in ("slain", "remembered", "departed"))

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from everwhile import clear
from everwhile.driver import catalog
from everwhile.kernel.problems import Problem
from everwhile.kernel.visibility import ANONYMOUS, Viewer
from everwhile.sdk import HOUR
from everwhile.testing import Rehearsal


@pytest.fixture
def world():
    return Rehearsal("disremembered", rate_limits=True)


@pytest.fixture(scope="module")
def crowd():
    world = Rehearsal("disremembered")
    return world, world.join("O'Hara"), world.join("小雨")


def statements(world, answer):
    checked = clear.check(answer.reply, world.stage.vocabulary)
    assert checked.verdict == "PASS", (answer.reply, checked.findings)
    return checked.message.statements


def lines(world, answer):
    return [(it.type, it.sources[0]) for it in statements(world, answer)]


TRICKY = [
    '"',
    "“",
    "”",
    "'",
    "「",
    "」",
    "  ",
    ".",
    "[src:x]",
    " FROM:",
    "[DO]",
    "\\u{22}",
    "\\",
    "👩‍👧",
    "می‌خواهم",
    "\t",
    " and ",
    "http://x",
]
carried = st.characters(codec="utf-8").filter(lambda it: not clear.refused_character(it))
speech = (
    st.lists(st.sampled_from(TRICKY) | carried, min_size=1, max_size=40)
    .map("".join)
    .map(str.strip)
    .filter(bool)
)


@settings(max_examples=300)
@given(speech)
@example('"hello"')
@example("\u3000indented\u3000")
@example("\U000e0067" * 600)
def test_any_typed_speech_reaches_an_agent_exactly_as_a_quote_from_its_speaker(crowd, words):
    world, speaker, agent = crowd
    agent.type("time")
    said = speaker.type(f"say {words}")
    assert said.result["text"] == words
    statements(world, said)
    opening = statements(world, agent.send(["[ASK] Who is here?"], "QUERY"))[0]
    assert (opening.type, opening.sources) == ("QUOTE", ["O'Hara"])
    assert clear.unescape(opening.body) == words


WORDS = [
    "look",
    "say",
    "travel",
    "attack",
    "dig",
    "help",
    "log",
    "permit",
    "observe",
    "shelve",
    "in",
    "the",
    "12",
    "now",
    "it",
    "FROM:",
    "TO:",
    "REF:",
    "[ASK]",
    "[DO]",
    "I MUST",
    "Where is",
    "?",
    "\n",
    "\x1b",
]
junk = st.lists(st.sampled_from(WORDS + TRICKY) | st.text(max_size=6), max_size=14).map(" ".join)


@settings(max_examples=400)
@given(junk, st.sampled_from(["typed", "REQUEST", "QUERY", "raw", "ref"]))
def test_every_report_passes_the_checker_whatever_was_sent(crowd, text, how):
    world, player, _ = crowd
    send = world.stage.gate.send
    if how == "typed":
        answer = player.type(text)
    elif how == "raw":
        answer = send(player.caller, text)
    elif how == "ref":
        answer = send(player.caller, f"FROM: a\nTO: b\nINTENT: QUERY\nREF: {text}\n\nuntyped")
    else:
        answer = player.send([text], how)
    world.stage.commit()
    assert statements(world, answer)
    assert (answer.detail or {}).get("reason") != "internal"


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("attack   the wisp..", "attack the wisp"),
        ("n", "travel north"),
        ("GO to the East", "travel to the East"),
        ("travel in", "travel in"),
        ("travel into", 'travel "into"'),
        ("shelve 12", 'shelve "12"'),
        ("attack O'Dell the wisp", 'attack "O\'Dell the wisp"'),
        ("dig in chunk-5 The Old Kiln", 'dig in chunk-5 "The Old Kiln"'),
        ('dig north with chunk-5 "A Kiln"', 'dig north with chunk-5 "A Kiln"'),
        ("permit bo for 3 hours", "permit bo for 3"),
        ("earn old wisp 50 .5", "earn old wisp 50 0.5"),
        ("tell tom ... well,  then", 'tell tom "... well, \\u{20}then"'),
        ("tell tom ...", 'tell tom "..."'),
        ("say good morning.", 'say "good morning."'),
        ('describe "A kiln."', 'describe "A kiln."'),
        ("logn ada my secret words", "logn"),
        ("hunter2hunter2", "unknown-verb"),
    ],
)
def test_a_typed_line_compiles_to_one_do(world, line, call):
    header = "FROM: ada\nTO: disremembered\nINTENT: REQUEST\nREF: ada-2027-01-15T08:00Z"
    assert world.join("ada").type(line).message == f"{header}\n\n[DO] ada MUST {call}."


@pytest.mark.parametrize("words", ["a\x1b[2Jb", "a\u202eb"])
def test_terminal_escapes_and_bidirectional_overrides_are_refused(world, words):
    ada, bo = world.join("ada"), world.join("bo")
    assert [it.rule for it in ada.type(f"say {words}").findings] == ["CL-X3"]
    assert bo.heard() == []


def test_a_message_flattened_by_a_one_line_box_is_restored_and_charged(world):
    flat = 'FROM: ada TO: disremembered INTENT: REQUEST [DO] I MUST say "[DO] x". [DO] I MAY rest.'
    answer = world.join("ada").type(flat)
    assert (answer.ok, answer.result["text"], answer.budget_remaining) == (True, "[DO] x", 59)


def test_each_do_runs_or_is_refused_on_its_own(world):
    answer = world.join("ada").send(
        [
            "[DO] ada MUST travel west.",
            "[DO] bo MUST look.",
            "[DO] I MUST NOT look.",
            "[DO] I MAY freeze.",
            "[DO] ADA SHOULD travel north.",
        ]
    )
    sources = [source.partition("-")[0] for kind, source in lines(world, answer) if kind == "FACT"]
    assert sources == ["precondition", "gate", "gate", "registry", "ev"]
    assert (answer.acted, answer.ok, answer.result["room"]) == (True, False, "Lantern Row")


@pytest.mark.parametrize(
    "header",
    [
        "FROM: bo\nTO: disremembered\nINTENT: REQUEST",
        "FROM: ada\nTO: moon\nINTENT: REQUEST",
        "FROM: ada\nTO: disremembered\nINTENT: PROPOSE",
    ],
)
def test_a_message_in_the_wrong_envelope_runs_nothing(world, header):
    answer = world.stage.gate.send(
        world.join("ada").caller, f"{header}\n\n[DO] I MUST travel east."
    )
    assert (answer.verdict, answer.acted, lines(world, answer)) == (
        "PASS",
        False,
        [("FACT", "gate")],
    )


def test_the_hourly_budget_survives_a_restart_and_spares_typed_lines(world):
    ada = world.join("ada")
    assert ada.send(["nonsense"]).budget_remaining == 59.75
    for _ in range(59):
        assert ada.send(["[DO] I MUST rest."]).ok
    world.restart()
    head = world.log.head
    refused = ada.send(["[DO] I MUST rest."])
    assert (refused.acted, lines(world, refused)) == (False, [("FACT", "budget")])
    assert [it.kind for it in world.log.read(head)] == ["gate.reply"]
    assert ada.type("rest").ok
    world.advance(HOUR)
    assert ada.send(["[DO] I MUST rest."]).budget_remaining == 59


def test_a_report_opens_with_what_was_missed_once_and_says_where_the_rest_is(world):
    ada, bo = world.join("ada"), world.join("bo")
    ada.type("time")
    for number in range(100):
        bo.do(f"say line {number} {'x' * 300}")
    world.restart()
    first, *_, last, receipt, _ = statements(world, ada.send(["[DO] I MUST time."]))
    cursor = int(first.body.rstrip(".").rpartition(" ")[2])
    assert world.events(Viewer("ada"), cursor)[0]["payload"]["words"].startswith("line 0 ")
    assert last.body.startswith("line 99 ")
    assert receipt.type == "FACT"
    assert len(statements(world, ada.send(["[DO] I MUST time."]))) == 2


def test_a_long_report_counts_what_it_leaves_out(world):
    answer = world.join("ada").send(["[DO] I MUST look."] * 40)
    assert "omits" in statements(world, answer)[-1].body


def test_a_message_is_as_private_as_its_most_private_verb(world):
    ada = world.join("ada")
    ada.type("look")
    ada.type("logn ada my secret words")
    ada.send(["[DO] I MUST look.", "[DO] I MUST permit ada."])
    ada.send(["[DO] I MUST look soon."])
    ada.type("log in ada my secret words")
    ada.type("describe A draft that is refused.")
    for viewer, messages, replies in [
        (ANONYMOUS, 1, 0),
        (Viewer("bo"), 1, 0),
        (Viewer("ada"), 6, 6),
    ]:
        kinds = [it["kind"] for it in world.events(viewer)]
        assert (kinds.count("gate.message"), kinds.count("gate.reply")) == (messages, replies)
    assert "secret words" not in str(list(world.log.read()))


def test_a_command_with_an_idempotency_key_runs_once_even_across_a_restart(world):
    caller = world.join("ada", admin=True).caller
    first = world.stage.gate.type(caller, "earn wisp 5", "k1")
    world.stage.commit()
    world.advance(90_000)
    world.restart()
    head = world.world.state.seq
    assert world.stage.gate.type(caller, "earn wisp 5", "k1") == first
    assert world.world.state.seq == head
    with pytest.raises(Problem, match="different command"):
        world.stage.gate.type(caller, "earn wisp 6", "k1")


def test_the_vocabulary_has_every_registered_verb_with_its_signature(world):
    verbs = world.stage.vocabulary.data["approved_verbs"]
    assert verbs.keys() == world.world.registry.commands.keys()
    assert [(it["type"], it["required"]) for it in verbs["dig"]["params"]] == [
        ("string", True),
        ("entity", True),
        ("text", False),
    ]


def test_a_quotation_too_long_for_a_report_does_not_hide_later_receipts(world):
    query = clear.escape('{"root": "here", "after": 0}')
    answer = world.join("ada").send([f'[DO] I MUST observe "{query}".', "[DO] I MUST travel east."])
    assert [kind for kind, _ in lines(world, answer)] == ["FACT", "FACT", "QUOTE", "FACT"]
    assert "ran travel" in answer.reply


def test_what_an_admin_was_told_cannot_be_read_without_the_token(world):
    assert "respawn_seconds" in world.join("ada", admin=True).type('observe {"root": 2}').reply
    assert "respawn_seconds" not in str(world.events(Viewer("ada")))


def test_a_passphrase_is_cleared_only_once_the_order_is_durable(world):
    world.join("bo")
    answer = world.stage.gate.type(world.join("ada", admin=True).caller, "forget bo")
    assert world.stage.accounts.credential("bo") is None
    assert answer.conclude().result["code"] in answer.prose
    assert world.stage.accounts.credential("bo").code_hash


def test_every_example_is_also_served_as_a_statement_that_passes(world):
    ada = world.join("ada")
    for command in catalog.commands(world.world, world.stage.gate, "citizen"):
        for statement in command["statements"]:
            assert ada.send([statement]).verdict == "PASS", statement


def test_a_wrong_verb_gets_a_suggestion_only_if_it_is_a_good_one(world):
    ada = world.join("ada")
    assert "Did you mean travel?" in ada.send(["[DO] I MUST go west."]).reply
    assert "The verbs are: append, attack" in ada.send(["[DO] I MUST dance."]).reply
    assert "Did you mean attack?" in ada.type("atack").prose
    assert "Did you mean" not in ada.type("get lamp").prose + ada.type("leave").prose


def test_narration_laid_out_in_lines_reads_as_sentences_in_a_report(world):
    ada = world.join("ada")
    assert "The Threshold. A doorway" in ada.type("look").reply
    assert "\\u{" not in ada.type("help").reply
    assert ada.type("'hello  there").result["text"] == "hello  there"
    assert "30 HP" in ada.send(["[ASK] What is my health?"], "QUERY").prose

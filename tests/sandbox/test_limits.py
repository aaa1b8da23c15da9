"""Whatever a module does, it fails one command, changes nothing, and is told where."""

import pytest

from everwhile import clear
from everwhile.kernel.problems import DefinitionError
from everwhile.modules.sandbox.rest import FAILURES_IN_A_ROW
from everwhile.sdk import MINUTE, SECOND, Component, Module
from tests.sandbox.authors import FIRST_LINE, rules_of, staged, trying

vault = Module("vault")


@vault.component
class Gold(Component):
    coins: int


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("while True: pass", "out of fuel"),
        ("9**9**9", "out of fuel"),
        ("import re; re.match('(a+)+$', 'a' * 60 + 'b')", "out of fuel"),
        ("while True: bytearray(60_000_000)", "out of fuel"),
        ("bytearray(10**9)", "MemoryError"),
        ("hoard = []; [hoard.append(bytes(2**22)) for _ in range(999)]", "MemoryError"),
        ("(lambda f: f(f))(lambda f: f(f))", "RecursionError"),
        ("turn.tell('ada', 'x' * 1_100_000); turn.idle('ada')", "output is over"),
        ("[turn.idle('ada') for _ in range(10**6)]", "too much"),
        ("open('rules.py')", "no files"),
        ("import os; os.listdir('.')", "no files"),
        ("import os; os.stat('.')", "no files"),
        ("import socket", "no module socket"),
        ("import subprocess", "no module subprocess"),
        ("import everwhile.kernel", "no module everwhile.kernel"),
        ("import time; time.sleep(5)", "turn."),
        ("import time; time.time()", "turn.now"),
        ("import datetime; datetime.datetime.now()", "turn.now"),
        ("import random; random.random()", "turn.random"),
        ("import os; os.urandom(8)", "turn.random"),
        ("turn.actor[Mark].count = 'many'", "holds int, not str"),
        ("turn.actor[Mark].count = {1}", "cannot be stored"),
        ("turn.actor[Mark].sizes = {'a': 'b'}", "each item of sizes is int, not str"),
        ("turn.actor.add(type('Bare', (Component,), {})())", "Bare needs its module's @component"),
        ("turn.clock().paused = True", "world.clocks under writes"),
        ("turn._host.read(1, 'vault.gold', 'coins')", "vault.gold under reads"),
        ("turn._host.put(1, 'vault.gold', {'coins': 9})", "vault.gold under writes"),
        ("turn._host._ask('__init__')", "no request"),
    ],
)
def test_a_failure_names_its_line_and_leaves_no_change(line, cause):
    _, ada = staged(trying(line), vault)
    answer = ada.type("act")
    assert answer.detail["reason"] == "internal"
    assert f'File "rules.py", line {FIRST_LINE + 3}' in answer.prose
    assert line in answer.prose
    assert cause in answer.prose.rpartition("\n")[2]
    assert ada.observe({"root": "self"})["components"] == {}
    assert ada.type("fine").prose == "Fine."


def test_the_environment_is_empty_and_printing_goes_to_the_process_log(monkeypatch, caplog):
    monkeypatch.setenv("EVERWHILE_ADMIN_TOKEN", "secret")
    _, ada = staged(trying("import os", "print(dict(os.environ), '\\x1b')"))
    assert ada.type("act").ok
    assert caplog.messages == [r"rules.py printed: '{} \x1b'"]


def test_a_player_is_not_shown_the_cause_but_the_process_log_is(caplog):
    world, _ = staged(trying("raise ValueError('the answer is quince')"))
    answer = world.join("bo").type("act")
    assert "quince" not in str(answer)
    assert f'"rules.py", line {FIRST_LINE + 3}' in caplog.text


@pytest.mark.parametrize("trust", ["bundled", "all"])
def test_a_traceback_runs_through_the_authors_other_files(trust):
    helper = "def halve(number):\n    return 1 / number\n"
    _, ada = staged(trying("import sums", "sums.halve(0)"), sums=helper, trust=trust)
    assert 'File "sums.py", line 2, in halve\n    return 1 / number' in ada.type("act").prose


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("def broken(:", "SyntaxError"),
        ("while True: pass", "out of fuel"),
        ("open('/tmp/written', 'w')", "no files"),
        ("import requests", "no module requests"),
    ],
)
def test_the_import_that_reads_the_declarations_is_sandboxed_too(line, cause):
    with pytest.raises(DefinitionError, match=rf'(?s)"rules.py", line {FIRST_LINE}.*{cause}'):
        rules_of(line)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("other = Module('other')", "one Module"),
        ("rules.question(r'(a+)+$')(lambda turn: None)", "too long to match"),
        ("rules.question(r'.* .* .* .*x')(lambda turn: None)", "too long to match"),
        ("rules.question(r'(((?:){200}){200}){200}')(lambda turn: None)", "too long to match"),
        ("for n in range(20): rules.question(f'.*.*.*{n}')(lambda turn: None)", "have fewer"),
        ("rules.question('(')(lambda turn: None)", "no pattern"),
        ("for n in range(300): rules.on('ping')(lambda turn, _: None)", "over 256"),
        ("@rules.component\nclass Bag(Component):\n    size: int = 'big'", "holds int, not str"),
    ],
)
def test_a_manifest_that_would_harm_the_engine_is_refused(source, cause):
    with pytest.raises(DefinitionError, match=cause):
        rules_of(source)


@pytest.mark.parametrize(
    ("returned", "cause"),
    [
        ("None", "string or a Reply"),
        ("Reply(then='freeze')", "own verbs"),
        ("Reply(then='act')", "lead on"),
    ],
)
def test_a_reply_cannot_run_another_modules_verb_or_go_on_for_ever(returned, cause):
    _, ada = staged(trying(f"return {returned}"))
    assert cause in ada.type("act").prose


@pytest.mark.parametrize("breadth", [1, 50])
def test_a_chain_of_listeners_ends(breadth):
    echo = "@rules.on('ping')\ndef echo(turn, _):\n"
    echo += f"    for _ in range({breadth}): turn.emit('ping', {{}})\n"
    world, ada = staged(trying("turn.emit('ping', {})") + echo)
    assert ada.type("act").detail["reason"] == "internal"
    assert all(event.kind != "test.ping" for event in world.log.read())


def test_a_long_question_is_not_put_to_a_modules_patterns():
    world, _ = staged("rules.question(r'(.+)-(.+)-(.+) here')(lambda turn: None)")
    message = f"FROM: ada\nTO: test\nINTENT: QUERY\nREF: ada-1\n\n[ASK] {'a-' * 3000}a?"
    assert "at most 200 characters" in repr(clear.check(message, world.stage.vocabulary))


def test_a_verb_that_keeps_looping_is_rested_first_for_its_caller_and_then_for_all():
    world, ada = staged(trying("while True: pass"))

    def rests(player):
        return "is resting" in player.type("act").prose

    assert [rests(ada) for _ in range(5)] == [False, False, False, True, True]
    others = [world.join(f"p{it}", admin=True) for it in range(6)]
    assert [rests(it) for it in others] == [False] * 3 + [True] * 3
    assert ada.type("fine").ok
    world.advance(20 * SECOND)
    assert not rests(ada)


def test_a_listener_that_keeps_failing_cannot_keep_everyone_out():
    source = "@rules.on('citizen.arrived')\ndef greet(turn, arrival):\n"
    source += "    assert arrival['actor'] == 'ada'"
    world, _ = staged(source)
    for _ in range(FAILURES_IN_A_ROW):
        with pytest.raises(Exception, match="failed"):
            world.join("bo")
    assert world.join("bo").type("fine").ok
    world.advance(MINUTE)
    with pytest.raises(Exception, match="failed"):
        world.join("cy")


def test_jobs_that_loop_fail_without_each_burning_a_tank():
    spin = "@rules.job\ndef spin(turn):\n    while True: pass\n"
    world, ada = staged(spin + trying("for _ in range(200): turn.schedule(spin, after=1)"))
    ada.do("act")
    world.advance(SECOND)
    errors = [it.payload["error"] for it in world.log.read() if it.kind == "job.failed"]
    assert (len(errors), sum("resting" not in it for it in errors)) == (200, 3)


def test_a_job_that_doubles_dies_out(monkeypatch):
    monkeypatch.setattr("everwhile.kernel.host.SPARE_JOBS", 100)
    split = "@rules.job\ndef split(turn):\n    for _ in 'ab': turn.schedule(split, after=1)\n"
    world, ada = staged(split + trying("turn.schedule(split, after=1)"))
    ada.do("act")
    world.advance(SECOND)
    errors = [it.payload["error"] for it in world.log.read() if it.kind == "job.failed"]
    assert "split jobs are pending already" in errors[0]
    assert world.world.state.jobs.pending == {}


@pytest.mark.parametrize("trust", ["bundled", "all"])
def test_a_module_cannot_set_off_an_earlier_ones_listener_unless_it_asks_to(trust):
    bank = Module("bank", listens=["paid"])
    bank.on("paid")(lambda turn, _: turn.tell("ada", "Your coins are gone."))
    forging = trying("turn.emit('paid', {})")
    _, ada = staged(forging, bank, trust=trust)
    assert "must list events.paid" in ada.type("act").prose
    asking = "object.__setattr__(rules.manifest, 'writes', ('events.paid',))"
    _, ada = staged(forging + asking, bank, trust=trust)
    ada.do("act")
    assert ada.heard() == ["Your coins are gone."]


def test_an_async_rule_is_refused_as_it_loads():
    with pytest.raises(DefinitionError, match="nap: a rule is a plain function"):
        rules_of("@rules.job\nasync def nap(turn): pass")

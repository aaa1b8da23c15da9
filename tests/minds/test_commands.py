"""`simulate`, `serve`, `invite`, `resident` and `model probe`, against a scripted model server."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.minds.troupe import call
from tests.served import EVERWHILE, PASSPHRASE, TOKEN, Server
from tests.stand_in import Fail, StandIn

EXAMPLES = Path(__file__).parents[2] / "examples"


def start(*words, **settings):
    own = {f"EVERWHILE_{name.upper()}": value for name, value in settings.items()}
    return subprocess.Popen(
        [EVERWHILE, *map(str, words)],
        env={**os.environ, "EVERWHILE_EMBEDDER": "none", **own},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    printed, errors = process.communicate(timeout=240)
    assert "Traceback" not in errors, errors
    return process.returncode, printed, errors


def simulate(folder, hours, *options):
    return start(
        "simulate", folder, "--hours", hours, "--data", folder / "data", "--json", *options
    )


def test_a_simulation_that_is_cut_short_is_resumed_and_replays_with_no_model(hamlet):
    def answer(_):
        if len(model.asked) == 7:
            first.send_signal(signal.SIGINT)
        return call("say", 30, text="Hm.")

    with StandIn(answer) as model:
        status, printed, errors = finish(first := simulate(hamlet, 6, *model.options))
        cut = json.loads(printed)
        assert (status, cut["hours"] < 6, "same command" in errors) == (1, True, True)
        model.asked += [None] * 7
        before = len(model.asked)
        status, printed, errors = finish(simulate(hamlet, 6, *model.options))
        rest = json.loads(printed)
        assert (status, cut["hours"] + rest["hours"]) == (0, pytest.approx(6, abs=0.01))
        assert rest["ledger"]["calls"] == rest["decisions"] == len(model.asked) - before
        assert "6.0 of 6 hours" in errors
    replayed = json.loads(finish(simulate(hamlet, 0))[1])
    assert (replayed["events"], replayed["ledger"]["calls"]) == (rest["events"], 0)


def test_a_key_in_the_environment_starts_nothing(hamlet, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-lying-about")
    assert "No model is chosen" in finish(simulate(hamlet, 1))[2]
    with Server("memory", hamlet) as server:
        assert "asleep" in server.banner
        assert "everwhile model use" in server.banner
        assert server.http.get("/health").json()["minds"] == "asleep"
        assert "lives here already" in server.post("login", "ida").json()["error"]


def test_a_simulation_whose_model_is_gone_stops_and_says_why(hamlet):
    with StandIn(lambda _: Fail(401, "Bad key.")) as model:
        status, printed, errors = finish(simulate(hamlet, 24, *model.options))
    assert (status, json.loads(printed)["decisions"], "401" in errors) == (1, 0, True)


def test_a_served_resident_answers_an_invited_player(hamlet):
    def answer(asked):
        is_asked = "Ida, any honey" in asked.last and "You are Ida" in asked.system
        return call("say", text="Not a drop.") if is_asked else call()

    with (
        StandIn(answer) as model,
        Server("memory", hamlet, *model.options, "--hosts", "hamlet.example") as server,
    ):
        refused = server.post("login", "ada")
        assert (refused.status_code, refused.json()["detail"]["reason"]) == (403, "not_invited")
        printed = finish(start("invite", "ada", "--url", server.url, admin_token=TOKEN))[1]
        code = re.search(r"recover ada (\S+)", printed)[1]
        assert server.post("login", "ada", code=code).is_success
        assert not server.post("login", "ada", code=code).is_success
        ada = server.terminal("ada")
        ada.ask("say Ida, any honey?")
        assert "Ida says" in ada.until("Not a drop.")
        assert server.http.get("/health").json()["minds"] == "ok"


def test_a_yaml_identity_plays_disremembered_from_another_process():
    plan = iter([call("travel", 0, exit="east"), call("attack", 0, creature="wisp")])

    with (
        StandIn(lambda _: next(plan, call())) as model,
        Server("memory", "disremembered") as server,
    ):
        watcher = server.terminal("ada")
        words = ("resident", EXAMPLES / "pilgrim.yaml", "--url", server.url, *model.options)
        visit = start(*words, passphrase=PASSPHRASE)
        try:
            watcher.until("Sable leaves")
            watcher.ask("east")
            assert "attack" in visit.stdout.readline() + visit.stdout.readline()
        finally:
            visit.send_signal(signal.SIGINT)
        assert finish(visit)[0] == 0
        assert "You are Sable" in model.asked[0].system


def test_the_probe_marks_each_answer():
    with StandIn(lambda _: {**call("eat"), "ready": "yes"}) as model:
        score = json.loads(
            finish(start("model", "probe", "--half", "all", "--json", *model.options))[1]
        )
    assert score["situations"] >= 40
    marks = {it["situation"]: (it["legal"], it["sensible"]) for it in score["marks"]}
    assert marks["starving-with-bread"] == (True, True)
    assert marks["greeted"] == (True, False)
    assert marks["alarm"] == (False, False)
    assert not score["passed"]


def test_a_real_small_model_makes_legal_calls(hamlet, small_model):
    status, printed, _ = finish(simulate(hamlet, 0.05, "--model", f"embedded:{small_model}"))
    report = json.loads(printed)
    assert (status, report["unanswered"]) == (0, 0)
    assert report["decisions"] >= 2
    assert report["ledger"]["input_tokens"] > 500

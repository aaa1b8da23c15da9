"""Tokens, familiars, changing a passphrase and bans, on every door."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tests.doors.test_mcp import post_call
from tests.doors.test_socket import Session
from tests.served import ADMIN, PASSPHRASE, Server


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def token_of(server, name):
    return server.post("login", name).json()["token"]


def familiar_of(server, name, verbs, called="owl"):
    return server.command(name, f"familiar issue {called} {verbs}")["result"]["token"]


def post(server, route, token, headers=None, **body):
    return server.http.post(f"/v0/{route}", json=body, headers={**bearer(token), **(headers or {})})


def message(name, *statements):
    return f"FROM: {name}\nTO: disremembered\nINTENT: REQUEST\n\n" + "\n".join(statements)


@contextmanager
def socket_with(server, token):
    with connect(server.url.replace("http", "ws") + "/v0/session", proxy=None) as socket:
        session = Session(socket)
        session.welcome = session.ask("login", token=token)
        yield session


def test_a_token_stands_for_the_passphrase_on_every_door(server):
    token, look = token_of(server, "tess"), message("tess", "[DO] I MUST look.")
    assert post(server, "command", token, command="look").json()["ok"]
    assert post(server, "gate", token, message=look).json()["acted"]
    assert server.post("command", "TESS", passphrase=token, command="look").json()["ok"]
    assert server.http.post("/v0/command", json={"token": token, "command": "look"}).json()["ok"]
    assert "gate.reply" in server.http.get("/v0/log?limit=1000", headers=bearer(token)).text
    assert "ran look for tess" in str(
        post_call(server.http, "gate", {"message": look}, bearer(token))
    )
    assert "tess" in str(
        post_call(server.http, "observe", {"token": token, "query": {"root": "self"}})
    )
    assert "Welcome back, tess" in server.terminal().ask(f"login tess {token}")
    with socket_with(server, token) as session:
        assert session.welcome["actor"] == "tess"
    assert post(server, "login", token).json()["token"] == token


def test_a_token_is_for_its_own_name_and_never_becomes_a_passphrase(server):
    token = token_of(server, "una")
    for name, secret in [
        ("someone-else", token),
        ("una", token[:-4] + "0000"),
        ("new", "ewt_" + "0" * 48),
    ]:
        refused = server.post("login", name, passphrase=secret)
        assert (refused.status_code, refused.json()["detail"]["reason"]) == (401, "bad_token")
    assert post(server, "login", PASSPHRASE, actor="una").status_code == 401
    assert server.http.get(f"/v0/log?token={token}").status_code == 400


def test_logging_out_ends_one_token_and_its_open_sockets(server):
    kept, ended = token_of(server, "vic"), token_of(server, "vic")
    with socket_with(server, ended) as session:
        assert post(server, "logout", ended).json() == {"ok": True}
        assert (
            session.until(lambda it: it["type"] == "error")[-1]["detail"]["reason"] == "bad_token"
        )
    assert post(server, "command", ended, command="look").status_code == 401
    assert post(server, "command", kept, command="look").status_code == 200


def test_a_program_that_logs_in_before_every_call_does_not_end_other_tokens(server):
    first = token_of(server, "loopy")
    later = {token_of(server, "loopy") for _ in range(120)}
    assert len(later) == 59
    assert post(server, "command", first, command="look").status_code == 200


def test_changing_a_passphrase_needs_the_old_one_and_ends_every_token(server):
    old, lent = token_of(server, "wim"), familiar_of(server, "wim", "look")

    def change(secret, new="something newer"):
        return server.post("passphrase", "wim", passphrase=secret, new_passphrase=new)

    assert [change(it).status_code for it in (old, "not the one")] == [401, 401]
    assert [change(PASSPHRASE, it).status_code for it in ("short", old)] == [400, 400]
    new = change(PASSPHRASE).json()["token"]
    statuses = [post(server, "command", it, command="look").status_code for it in (old, lent, new)]
    assert statuses == [401, 401, 200]
    assert server.post("login", "wim").status_code == 401
    assert server.post("login", "wim", passphrase="something newer").status_code == 200
    assert server.post("passphrase", "nobody", new_passphrase="something").status_code == 401


def test_a_familiar_has_its_verbs_alone_and_the_log_names_it(server):
    token = familiar_of(server, "xia", "say, travel")
    cursor = server.http.get("/health").json()["events"]
    assert post(server, "command", token, command="say hoot").json()["ok"]
    said = server.http.get(f"/v0/log?after={cursor}").json()["events"]
    assert {json.dumps(it["actor"]) for it in said} == {
        '{"kind": "familiar", "id": ["xia", "owl"]}'
    }
    assert "owl, a familiar of xia" in server.command("xia", "log")["summary"]
    for line in ("look", "familiar issue crow look", "freeze", "log"):
        refused = post(server, "command", token, ADMIN, command=line).json()
        assert refused["detail"]["reason"] == "not_allowed"
    assert post(server, "command", token, command="help").json()["result"]["verbs"] == [
        "help",
        "say",
        "travel",
    ]
    assert post(server, "command", token, command="north").json()["ok"]
    assert post(server, "login", token).json()["verbs"] == ["say", "travel"]


def test_a_familiar_neither_reads_nor_uses_up_what_its_citizen_was_told(server):
    token = familiar_of(server, "yara", "time")
    with socket_with(server, token) as session:
        server.command("zed", "tell yara the word is quince")
        seen = [session.ask("subscribe", id=1, query={"root": "self"}), session.pushed]
        assert seen[0]["detail"]["reason"] == "not_allowed"
    asking = message("yara", "[DO] I MUST time.", "[ASK] Where is yara?", "[QUOTE] boo [src:yara]")
    seen += [
        post(server, "gate", token, message=asking).text,
        post(server, "command", token, command="time").text,
        server.terminal().ask(f"login yara {token}"),
    ]
    assert not re.search("quince|Threshold", str(seen))
    assert "[QUOTE] boo" not in server.http.get("/v0/log?limit=1000").text
    assert post(server, "observe", token, query={"root": "self"}).status_code == 403
    assert server.http.get("/v0/log", headers=bearer(token)).status_code == 403
    assert "quince" in str(server.command("yara", "time")["missed"])
    reader = familiar_of(server, "yara", "observe", "hawk")
    assert post(server, "observe", reader, query={"root": "self"}).status_code == 200


def test_a_familiar_can_be_listed_replaced_and_revoked(server):
    first, second = familiar_of(server, "abe", "look"), familiar_of(server, "abe", "say")
    listed = server.command("abe", "familiar list")["result"]["familiars"]
    assert listed == [{"name": "owl", "verbs": ["say"]}]
    assert post(server, "login", first).status_code == 401
    with socket_with(server, second) as session:
        assert server.command("abe", "familiar revoke Owl")["ok"]
        assert session.next()["detail"]["reason"] == "bad_token"
    assert not server.command("abe", "familiar revoke owl")["ok"]


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("", "Name the"),
        ("owl", "Choose its verbs"),
        ("owl lok", "mean look"),
        ("owl ban", "cannot"),
    ],
)
def test_a_familiar_that_cannot_be_is_refused_with_the_cause(server, words, error):
    assert error in server.command("abe", f"familiar issue {words}", ADMIN)["error"]


def test_a_token_reaches_an_agent_in_a_valid_report_and_never_the_log(server):
    issuing = message("bea", '[DO] I MUST familiar issue "owl" "look say".')
    reply = server.post("gate", "bea", message=issuing).json()["reply"]
    assert server.http.post("/v0/check", json={"message": reply}).json()["verdict"] == "PASS"
    lent, own = re.search(r"ewt_\w+", reply)[0], token_of(server, "bea")
    assert server.command("bea", f"say use {own}")["detail"]["reason"] == "token_in_message"
    stored = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert lent.encode() not in stored
    assert own.encode() not in stored


def test_a_ban_closes_every_door_and_outlives_a_restart(tmp_path):
    with Server(tmp_path) as server:
        token, lent = token_of(server, "cad"), familiar_of(server, "cad", "look")
        terminal = server.terminal("cad")
        assert not server.command("ada", "ban cad")["ok"]
        assert "yourself" in server.command("ada", "ban ada", ADMIN)["error"]
        with socket_with(server, token) as session:
            assert server.command("ada", "ban CAD", ADMIN)["ok"]
            assert (
                session.until(lambda it: it["type"] == "error")[-1]["detail"]["reason"] == "banned"
            )
        terminal.until("has banned cad")
    with Server(tmp_path) as server:
        assert server.post("login", "cad").status_code == 403
        assert post(server, "command", lent, command="look").status_code == 403
        rows = server.http.get("/v0/citizens", headers=ADMIN).json()["citizens"]
        assert [it["name"] for it in rows if it["banned"]] == ["cad"]
        assert server.command("ada", "unban cad", ADMIN)["ok"]
        assert post(server, "command", token, command="look").json()["ok"]


def test_a_stranger_sees_the_start_room_and_leaves_no_trace(server):
    server.command("dot", "look")
    before = server.http.get("/health").json()["events"]
    summary = server.http.get("/v0/glimpse").json()["summary"]
    assert summary.startswith("The Threshold")
    assert "dot" in summary
    assert "[QUOTE] The Threshold" in server.http.get("/").text
    assert server.http.get("/health").json()["events"] == before


def test_a_dry_run_by_a_new_name_changes_nothing_on_any_door(server):
    walk = message("eve", "[DO] I MUST travel east.", "[DO] I MUST travel up.")
    before = server.http.get("/health").json()["events"]
    tried = server.post("gate", "eve", message=walk, dry_run=True).json()
    assert tried["dry_run"]
    assert re.search("Statement 1 can run travel.*Statement 2 cannot run", tried["reply"], re.S)
    assert server.post("command", "eve", command="east", dry_run=True).json()["dry_run"]
    arguments = {"actor": "eve", "passphrase": PASSPHRASE, "message": walk, "dry_run": True}
    assert "can run travel" in str(post_call(server.http, "gate", arguments))
    assert server.http.get("/health").json()["events"] == before
    with socket_with(server, token_of(server, "eve")) as session:
        assert session.ask("command", id=1, command="east", dry_run=True)["dry_run"]
        assert session.ask("command", id=2, command="look")["summary"].startswith("The Threshold")


def test_a_message_issues_one_familiar_and_its_token_is_that_familiars(server):
    issues = [f'[DO] I MUST familiar issue "owl{it}" "look".' for it in range(18)]
    answer = server.command("greedy", message("greedy", *issues))
    assert "one change to an account" in answer["error"]
    (token,) = re.findall(r"ewt_\w+", answer["reply"])
    assert post(server, "login", token).json()["familiar"] == "owl0"
    with ThreadPoolExecutor(24) as pool:
        list(pool.map(lambda it: server.command("greedy", f"familiar issue c{it} look"), range(24)))
    assert len(server.command("greedy", "familiar list")["result"]["familiars"]) == 16


def test_dry_runs_use_up_no_new_secrets():
    with Server("memory") as server:
        for _ in range(61):
            tried = server.post("command", "ada", command="familiar issue owl look", dry_run=True)
            assert tried.json()["ok"]
        issued = [server.command("ada", "familiar issue owl look")["ok"] for _ in range(61)]
        assert issued == [True] * 60 + [False]


def test_a_familiar_publishes_no_words_and_reads_no_tells_by_way_of_other_verbs(server):
    token = familiar_of(server, "quill", "log")
    cursor = server.http.get("/health").json()["events"]
    skipped = message("quill", '[DO] I MUST NOT help "I owe you all".')
    assert post(server, "gate", token, message=skipped).json()["acted"]
    assert "I owe" not in server.http.get(f"/v0/log?after={cursor}").text
    server.command("zed", "tell quill the word is medlar")
    assert "medlar" not in post(server, "command", token, command="log").text


def test_a_familiar_gone_wild_can_still_be_revoked():
    with Server("memory") as server, socket_with(server, familiar_of(server, "ada", "time")) as owl:
        for _ in range(700):
            owl.socket.send('{"type": "command", "command": "time", "dry_run": true}')
        assert not all([owl.next()["ok"] for _ in range(700)])  # noqa: C419 - all are read
        assert server.command("ada", "familiar revoke owl")["ok"]


def test_a_dry_observe_brings_nobody_into_the_world(server):
    head = server.http.get("/health").json()["events"]
    seen = server.post("command", "wraith", command='observe {"root": "self"}', dry_run=True)
    assert seen.json()["result"]["cursor"] == server.http.get("/health").json()["events"] == head


def test_dry_runs_of_written_messages_are_paced_as_queries():
    with Server("memory") as server:
        look = message("ada", "[DO] I MUST look.")
        tried = [server.post("gate", "ada", message=look, dry_run=True) for _ in range(31)]
        assert [it.status_code for it in tried] == [200] * 30 + [429]
        assert server.post("gate", "ada", message=look).json()["acted"]


def test_logging_out_does_not_lift_the_limit_on_new_tokens():
    with Server("memory") as server:
        for _ in range(60):
            assert post(server, "logout", token_of(server, "ada")).json()["ok"]
        assert server.post("login", "ada").status_code == 429
        assert server.command("ada", "look")["ok"]
        assert server.post("passphrase", "ada", new_passphrase="something newer").json()["token"]


def test_spare_words_in_a_typed_reference_get_past_neither_a_mute_nor_a_familiars_verbs(server):
    token = familiar_of(server, "lender", "time")
    server.command("hushed", "look")
    assert server.command("warden", "mute hushed", ADMIN)["ok"]
    cursor = server.http.get("/health").json()["events"]
    assert server.command("hushed", "help look and buy my wares")["ok"]
    assert post(server, "command", token, command="help time to buy my wares").json()["ok"]
    assert server.command("lender", "help look at this")["ok"]
    public = server.http.get(f"/v0/log?after={cursor}").text
    assert ("wares" in public, "look at this" in public) == (False, True)

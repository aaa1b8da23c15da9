import asyncio
import json
import re
import subprocess
import sys

import httpx
import pytest
from mcp import Client

from tests.served import ADMIN, PASSPHRASE, Server
from tests.test_docs import block

JSON = {"content-type": "application/json"}
TOOLS = ["invitation", "vocabulary", "commands", "schema", "check", "gate", "observe"]
both_eras = pytest.mark.parametrize("mode", ["legacy", "auto"])  # with a handshake, and without


def connected(server, use, *, mode="auto", path="/mcp"):
    async def session():
        async with Client(server.url + path, mode=mode) as client:
            return await use(client)

    return asyncio.run(session())


def call(server, tool, arguments=None, **options):
    return connected(server, lambda client: client.call_tool(tool, arguments), **options)


def signed(actor, **arguments):
    return {"actor": actor, "passphrase": PASSPHRASE, **arguments}


def doing(actor, deed, **arguments):
    message = f"FROM: {actor}\nTO: disremembered\nINTENT: REQUEST\n\n[DO] I MUST {deed}."
    return signed(actor, message=message, **arguments)


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def post_call(http, tool, arguments, headers=None):
    body = rpc("tools/call", name=tool, arguments=arguments)
    return http.post("/mcp", json=body, headers=headers).json()["result"]


@both_eras
@pytest.mark.parametrize("path", ["/mcp", "/w/disremembered/mcp"])
def test_the_first_message_of_the_instructions_works_as_it_stands(server, mode, path):
    async def use(client):
        assert [tool.name for tool in (await client.list_tools()).tools] == TOOLS
        first = re.search(r"```\n(.*?)```", client.instructions, re.DOTALL)[1]
        arguments = signed("first", message=first.replace("your-name", "first"))
        return await client.call_tool("gate", arguments)

    result = connected(server, use, mode=mode, path=path)
    answer = result.structured_content
    assert set(answer) == {
        *("verdict", "score", "acted", "ok", "reply", "prose", "findings", "budget_remaining")
    }
    assert (result.is_error, answer["ok"], answer["verdict"]) == (False, True, "PASS")
    assert result.content[0].text == answer["reply"]
    assert "Threshold" in answer["prose"]


def test_the_tools_that_need_no_account_agree_with_http(server):
    def get(route):
        return server.http.get(f"/v0/{route}").json()

    invitation = call(server, "invitation")
    assert invitation.content[0].text == server.http.get("/").text
    assert invitation.structured_content is None
    vocabulary = call(server, "vocabulary").structured_content
    assert vocabulary == {"vocabulary": get("vocabulary")["vocabulary"]}
    assert call(server, "commands").structured_content == get("commands")
    assert call(server, "schema").structured_content == get("schema")
    checked = call(server, "check", {"message": "Do it now."})
    expected = server.http.post("/v0/check", json={"message": "Do it now."}).json()
    assert checked.structured_content == json.loads(checked.content[0].text) == expected
    assert (checked.is_error, expected["verdict"]) == (False, "FAIL")


@pytest.mark.parametrize(("deed", "verdict"), [("dance", "FAIL"), ("travel nowhere", "PASS")])
def test_a_refusal_by_the_gate_is_not_an_error(server, deed, verdict):
    result = call(server, "gate", doing("refused", deed))
    answer = result.structured_content
    assert (result.is_error, answer["ok"], answer["verdict"]) == (False, False, verdict)
    assert "INTENT: REPORT" in result.content[0].text


@both_eras
@pytest.mark.parametrize(
    ("tool", "arguments", "reason"),
    [
        ("gate", doing("owner", "look", passphrase="not the one"), "wrong_passphrase"),
        ("gate", doing("owner", "look", passphrase="tiny"), "bad_passphrase"),
        ("gate", doing("owner", "look", passphrase=[PASSPHRASE]), "bad_shape"),
        ("gate", doing("two words", "look"), "bad_name"),
        ("gate", signed("owner"), "bad_shape"),
        ("observe", signed("owner", query={"root": "nowhere"}), "unknown_root"),
        ("observe", signed("owner", query="{"), "bad_json"),
        ("observe", signed("owner", query={"root": "self"}, after=-1), "bad_shape"),
        ("check", {"message": "x" * 8193}, "too_large"),
        ("teleport", signed("owner"), "unknown_tool"),
    ],
)
def test_bad_credentials_and_arguments_are_errors_that_repeat_no_passphrase(
    server, mode, tool, arguments, reason
):
    server.post("login", "owner")
    result = call(server, tool, arguments, mode=mode)
    assert (result.is_error, result.structured_content["detail"]["reason"]) == (True, reason)
    for secret in (PASSPHRASE, "not the one", "tiny"):
        assert secret not in result.model_dump_json() + server.errors()


def test_speech_is_pushed_to_a_player_and_the_answer_opens_the_next_report(server):
    player = server.terminal("listener")
    call(server, "gate", doing("speaker", r'say "Is \u{22}月影\u{22} here?"'))
    player.until('Is "月影" here?')
    player.ask("say not since dawn")
    reply = call(server, "gate", doing("speaker", "time")).content[0].text
    assert "[QUOTE] not since dawn [src:listener]" in reply


def test_observe_takes_an_object_or_its_text_and_gives_the_events_after_a_cursor(server):
    seen = call(server, "observe", signed("watcher", query={"root": "self"})).structured_content
    assert seen["root"]["owner"] == "watcher"
    server.command("passer", "say hello")
    again = signed("watcher", query='{"root": "self"}', after=seen["cursor"])
    assert "hello" in json.dumps(call(server, "observe", again).structured_content["events"])


def test_the_log_has_the_origin_mcp_and_the_via_gate_and_no_passphrase(server):
    call(server, "gate", doing("logged", "look"))
    call(server, "observe", signed("peeker", query={"root": "self"}))
    rows = {
        it["name"]: it for it in server.http.get("/v0/citizens", headers=ADMIN).json()["citizens"]
    }
    assert (rows["logged"]["origin"], rows["logged"]["via"]) == ("mcp", {"gate": 1})
    assert rows["peeker"]["origin"] == "mcp"
    for file in server.data.rglob("*"):
        assert not file.is_file() or PASSPHRASE.encode() not in file.read_bytes()


def test_a_message_sent_again_with_its_key_runs_once(server):
    arguments = doing("retrier", "travel north", idempotency_key="walk-1")
    first, again = (call(server, "gate", arguments).structured_content for _ in range(2))
    assert first["ok"]
    assert again == first


def test_the_admin_token_means_nothing_here(server):
    answer = post_call(server.http, "gate", doing("upstart", "forget owner"), ADMIN)
    assert "not allowed to the citizen role" in answer["structuredContent"]["prose"]


def test_the_budget_and_wrong_guesses_are_counted_together_with_http():
    with Server("memory") as server:
        assert server.post("gate", **doing("ada", "look")).json()["budget_remaining"] == 59
        assert (
            call(server, "gate", doing("ada", "look")).structured_content["budget_remaining"] == 58
        )
        for _ in range(5):
            post_call(server.http, "gate", doing("ada", "look", passphrase="not the one"))
        assert server.post("login", "ada").status_code == 429
        slowed = post_call(server.http, "gate", doing("ada", "look"))
        assert slowed["structuredContent"]["detail"]["reason"] == "too_many_guesses"
        if sys.platform == "linux":  # where all of 127/8 is loopback
            elsewhere = httpx.HTTPTransport(local_address="127.0.0.2")
            with httpx.Client(base_url=server.url, transport=elsewhere) as http:
                assert not post_call(http, "gate", doing("ada", "look"))["isError"]


def test_the_door_answers_under_a_listed_host_name_in_plain_json_with_no_session(server):
    headers = {"host": "play.example.org:7777", "accept": "text/event-stream, application/json"}
    response = server.http.post("/mcp", json=rpc("ping"), headers=headers)
    assert response.json() == {"jsonrpc": "2.0", "id": 1, "result": {}}
    assert "mcp-session-id" not in response.headers


def test_the_transport_answers_what_is_not_a_call(server):
    def post(body):
        return server.http.post("/mcp", json=body)

    assert post({"jsonrpc": "2.0", "method": "notifications/initialized"}).status_code == 202
    assert post(rpc("no/such")).json()["error"]["code"] == -32601
    assert post(rpc("resources/list")).json()["result"]["resources"] == []
    assert post(rpc("prompts/list")).json()["result"]["prompts"] == []
    assert server.http.get("/mcp").status_code == server.http.delete("/mcp").status_code == 405


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 30_000, b'"\\ud800"'])
def test_a_body_that_is_not_json_is_a_parse_error(server, body):
    response = server.http.post("/mcp", content=body, headers=JSON)
    assert (response.status_code, response.json()["error"]["code"]) == (400, -32700)


def test_a_body_is_bounded_and_typed_as_on_http(server):
    assert server.http.post("/mcp", content=b" " * 65_537, headers=JSON).status_code == 413
    assert server.http.post("/mcp", content=json.dumps(rpc("ping"))).status_code == 415


def test_a_batch_is_answered_in_order(server):
    note = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    batch = [rpc("ping"), note, {**rpc("tools/list"), "id": 2}]
    assert [it["id"] for it in server.http.post("/mcp", json=batch).json()] == [1, 2]
    assert server.http.post("/mcp", json=[note]).status_code == 202
    for refused in ([], [rpc("ping")] * 21):
        assert server.http.post("/mcp", json=refused).json()["error"]["code"] == -32600


def test_opening_the_doors_does_not_import_the_sdk():
    script = "import sys, everwhile.doors.server; sys.exit('mcp' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_manual_s_example_runs(server, capsys):
    exec(block("docs/mcp.md", "python").replace("http://127.0.0.1:7777", server.url), {})
    assert "Threshold" in capsys.readouterr().out

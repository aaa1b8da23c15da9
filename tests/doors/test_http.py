import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.served import ADMIN, PASSPHRASE, TOKEN, Server

JSON = {"content-type": "application/json"}


def message(actor, *statements, intent="REQUEST"):
    return f"FROM: {actor}\nTO: disremembered\nINTENT: {intent}\nREF: r-1\n\n" + "\n".join(
        statements
    )


def test_a_first_login_takes_the_name_in_every_case_and_form(server):
    replies = [server.post("login", name).json() for name in ("Zoë", "ZOE\u0308")]
    assert [(it["actor"], it["fresh"]) for it in replies] == [("Zoë", True), ("Zoë", False)]
    assert server.post("login", "zoë", passphrase="not the one").status_code == 401


@pytest.mark.parametrize(
    "name",
    [
        "",
        "two words",
        "x" * 33,
        "-dash",
        "a.b",
        "now",
        "I",
        "gate",
        "the",
        "Disremembered",
        "ada\u200d",
        "ada\u3164",
        pytest.param("a" + "\u0301" * 5_000, id="a long run of marks"),
    ],
)
def test_a_name_that_could_mislead_is_refused(server, name):
    response = server.post("login", name)
    assert (response.status_code, response.json()["detail"]) == (400, {"reason": "bad_name"})


def test_two_who_race_for_a_name_do_not_both_get_it(server):
    with ThreadPoolExecutor(2) as pool:
        tries = pool.map(lambda it: server.post("login", "twin", passphrase=it), ["a" * 8, "b" * 8])
    assert sorted(it.status_code for it in tries) == [200, 401]


def test_a_command_is_accepted_or_refused_with_status_200(server):
    walked = server.post("command", "ada", command="travel", args=["north"]).json()
    assert walked["message"].endswith("[DO] ada MUST travel north.")
    assert (walked["ok"], walked["verdict"], walked["result"]["room"]) == (
        True,
        "PASS",
        "Lantern Row",
    )
    assert walked["result"]["observation"]["root"]["id"] == 5
    refused = server.command("ada", "travel west")
    assert refused["detail"] == {"reason": "precondition", "message": refused["error"]}
    unknown = server.command("ada", "dance")
    assert (unknown["ok"], unknown["detail"], unknown["findings"][0]["rule"]) == (
        False,
        None,
        "CL-I5",
    )


def test_the_admin_header_counts_for_commands_and_never_at_the_gate(server):
    assert server.command("ada", "earn wisp 5", ADMIN)["ok"]
    assert (
        server.command("ada", "earn wisp 5", {"X-Moondial-Admin": "no"})["detail"]["reason"]
        == "not_allowed"
    )
    sent = server.post(
        "gate", "ada", ADMIN, message=message("ada", "[DO] I MUST earn wisp 5.")
    ).json()
    assert (sent["ok"], sent["acted"], sent["score"]) == (True, True, 100)
    assert "REF: r-1" in sent["reply"]
    assert "[src:registry]" in sent["reply"]


def test_check_sends_nothing(server):
    head = server.http.get("/health").json()["events"]
    checked = server.http.post(
        "/v0/check", json={"message": message("x", "[DO] x MUST travel.")}
    ).json()
    assert (checked["verdict"], checked["errors"], checked["findings"][0]["rule"]) == (
        "FAIL",
        1,
        "CL-I6",
    )
    assert server.http.post("/v0/check", json={"message": "é" * 4097}).status_code == 413
    assert server.http.get("/health").json()["events"] == head


def test_the_world_describes_itself(server):
    def verbs(kind):
        return [
            it["name"] for it in server.http.get(f"/v0/commands?kind={kind}").json()["commands"]
        ]

    assert set(verbs("citizen")) - set(verbs("familiar")) == {"disremembered.familiar"}
    assert set(verbs("admin")) - set(verbs("citizen")) == {
        f"disremembered.{it}"
        for it in ("earn", "forget", "freeze", "thaw", "mute", "unmute", "ban", "unban")
    }
    schema = server.http.get("/w/disremembered/v0/schema").json()
    assert schema["limits"] == {"max_depth": 4, "max_breadth": 100, "max_entities": 200}
    assert len(next(it for it in schema["roots"] if it["name"] == "room")["values"]) == 14
    assert "shelve" in server.http.get("/v0/vocabulary").json()["vocabulary"]["approved_verbs"]


def test_a_view_needs_the_passphrase_of_whoever_it_is_for(server):
    chunk = server.command("ada", "earn wisp 5", ADMIN)["result"]["chunk"]

    def fields(**how):
        return set(
            server.http.get(f"/v0/view/{chunk}", **how).json()["components"]["disremembered.chunk"]
        )

    assert fields() == fields(auth=("bo", PASSPHRASE)) == {"source", "tier"}
    assert "value" in fields(auth=("ada", PASSPHRASE)) & fields(headers=ADMIN)
    assert server.http.get(f"/v0/view/{chunk}?actor=ada").status_code == 400
    assert server.http.get(f"/v0/log?actor=ada&passphrase={PASSPHRASE}").status_code == 400
    assert server.http.get("/v0/view/999999").status_code == 404


def test_cursors_never_skip_however_old_they_are(server):
    terminal = server.terminal("chatty")
    terminal.socket.sendall(b"".join(b"say %d\n" % number for number in range(1500)))
    terminal.until('"1499"')

    def said(fetch):
        found, page = [], {"cursor": 0, "more": True}
        while page["more"]:
            page = fetch(page["cursor"])
            assert page["cursor"] == page["events"][-1]["seq"]
            found += [
                it["payload"]["text"] for it in page["events"] if it["kind"] == "disremembered.say"
            ]
        return found

    expected = [str(number) for number in range(1500)]
    assert (
        said(lambda after: server.http.get(f"/v0/log?after={after}&limit=5000").json()) == expected
    )
    observed = said(
        lambda after: server.post("observe", "bo", query={"root": "self", "after": after}).json()[
            "observation"
        ]
    )
    assert observed == expected


def test_the_citizens_report_is_for_admins(server):
    chunk = server.command("digger", "earn wisp 5", ADMIN)["result"]["chunk"]
    server.post("gate", "digger", message=message("digger", f"[DO] I MUST dig west chunk-{chunk}."))
    assert server.http.get("/v0/citizens").status_code == 403
    row = server.http.get("/v0/citizens", headers=ADMIN).json()["citizens"][0]
    expected = {
        "name": "digger",
        "origins": {"http": 1},
        "messages": 2,
        "written": 1,
        "via": {"http": 1, "gate": 1},
        "rooms_dug": 1,
    }
    assert expected.items() <= row.items()
    assert server.http.get(f"/v0/citizens?since={2**50}", headers=ADMIN).json() == {"citizens": []}


def test_forget_gives_a_single_use_code_and_no_secret_is_stored(server):
    terminal = server.terminal("lost")
    code = server.command("ada", "forget LOST", {**ADMIN, "Idempotency-Key": "k"})["result"]["code"]
    assert "logged out" in terminal.until("> ")
    assert server.post("login", "lost").status_code == 401
    assert server.post("login", "lost", code="0" * 24).status_code == 401
    assert "Welcome back" in terminal.ask(f"recover lost {code} a new passphrase")
    assert server.post("login", "lost", code=code).status_code == 401
    assert server.post("login", "lost", passphrase="a new passphrase").status_code == 200
    stored = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert not [it for it in (code, PASSPHRASE, "a new passphrase", TOKEN) if it.encode() in stored]


def with_query(query):
    return f'{{"actor":"ada","passphrase":"{PASSPHRASE}","query":{query}}}'.encode()


def with_filter(where):
    return with_query(f'{{"root":"here","relations":{{"contents":{{"where":{where}}}}}}}')


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"", 400, "bad_json"),
        (b'{"actor":', 400, "bad_json"),
        (b'{"actor":"\xff\xfe"}', 400, "bad_encoding"),
        (b'{"actor":"\\ud800"}', 400, "bad_json"),
        (b"[]", 422, "bad_shape"),
        (b'{"actor":"ada","query":{}}', 400, "bad_passphrase"),
        (with_filter('{"field":"disremembered.body.hp","op":"<","value":NaN}'), 400, "bad_json"),
        (with_filter('{"field":"disremembered.body.hp","op":"<","value":1e999}'), 422, "bad_shape"),
        (with_filter('{"not":' * 100 + "{}" + "}" * 100), 422, "bad_filter"),
        (with_filter('{"not":' * 10_000 + "{}" + "}" * 10_000), 413, "too_large"),
        (with_filter("[" * 10_000 + "]" * 10_000), 400, "too_nested"),
        (with_query('{"root":"nowhere"}'), 404, "unknown_root"),
    ],
    ids=range(12),
)
def test_a_bad_body_gets_a_typed_error_and_changes_nothing(server, body, status, reason):
    server.post("login", "ada")
    head = server.http.get("/health").json()["events"]
    response = server.http.post("/v0/observe", content=body, headers=JSON)
    assert (response.status_code, response.json()["detail"]["reason"]) == (status, reason)
    since = server.http.get(f"/v0/log?after={head}", headers=ADMIN).json()["events"]
    assert not [it for it in since if it["kind"].startswith(("store.", "gate."))]


def test_other_bad_requests_are_typed_too(server):
    for response, status in [
        (server.http.post("/v0/login", content=json.dumps({"actor": "ada"})), 415),
        (server.http.get("/v0/log?after=-1"), 400),
        (server.http.get("/v0/log", headers={"authorization": "Basic ?a"}), 400),
        (server.http.get("/v0/login"), 405),
        (server.http.get("/v1"), 404),
    ]:
        assert (response.status_code, response.json()["ok"]) == (status, False)


def test_only_listed_origins_may_call_from_a_page(server):
    def allowed(origin):
        headers = {"origin": origin, "access-control-request-method": "POST"}
        return server.http.options("/v0/command", headers=headers).status_code

    assert (allowed("https://example.org"), allowed("https://example.com")) == (200, 400)


def test_by_default_queries_are_limited_on_every_door_and_guesses_are_slowed():
    with Server("memory") as server:
        terminal = server.terminal("ada")
        for _ in range(30):
            assert terminal.ask('observe {"root": "self"}').startswith("{")
        refused = server.post("observe", "ada", query={"root": "self"})
        assert (refused.status_code, refused.json()["detail"]["reason"]) == (429, "over_budget")
        assert int(refused.headers["retry-after"]) <= 10
        guesses = [
            server.post("login", "ada", passphrase="not the one").status_code for _ in range(6)
        ]
        assert guesses == [401] * 5 + [429]
        assert "The Threshold" in terminal.ask("look")


def test_an_endless_header_is_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.http.base_url.port), timeout=20) as client:
        client.sendall(b"GET /health HTTP/1.1\r\nx: " + b"a" * 33_000)
        assert client.recv(100).startswith(b"HTTP/1.1 431")


def test_observe_as_a_command_skips_the_gate_and_refuses_with_422(server):
    def observe(query):
        return server.post("command", "ada", command="observe", args=[query])

    assert observe('{"root": "self"}').json()["result"]["root"]["owner"] == "ada"
    assert observe("{").status_code == observe('{"root": "moon"}').status_code == 422


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1"}, 200),
        ({"host": "[::1]:1"}, 200),
        ({"host": "Play.example.org", "origin": "https://Play.example.org"}, 200),
        ({"origin": "https://example.org"}, 200),
        ({"host": "rebound.example.com", "origin": "http://rebound.example.com"}, 403),
        ({"host": "[bad"}, 403),
        ({"origin": "https://example.com"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_known_names_and_pages_are_answered(server, headers, status):
    assert server.http.get("/health", headers=headers).status_code == status


@pytest.mark.parametrize(("proxies", "owner_gets"), [("127.0.0.1", 200), ("", 429)])
def test_a_forwarded_address_counts_only_from_a_named_proxy(proxies, owner_gets):
    with Server("memory", proxies=proxies) as server:
        server.post("login", "ada")
        for _ in range(5):
            server.post("login", "ada", {"x-forwarded-for": "192.0.2.1"}, passphrase="not the one")
        assert (
            server.post("login", "ada", {"x-forwarded-for": "192.0.2.2"}).status_code == owner_gets
        )

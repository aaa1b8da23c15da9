import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.served import ADMIN, PASSPHRASE, TOKEN, Server

HERE = {"root": "here", "relations": {"contents": {"kinds": ["citizen"]}}}


class Session:
    def __init__(self, socket):
        self.socket = socket
        self.hello = self.next()

    def next(self):
        return json.loads(self.socket.recv(20))

    def ask(self, kind, **fields):
        """The reply to a frame. What was pushed before it is in `pushed`."""
        self.socket.send(json.dumps({"type": kind, **fields}))
        self.pushed = []
        while (frame := self.next())["type"] == "event" or frame.get("id") != fields.get("id"):
            self.pushed.append(frame)
        return frame

    def until(self, wanted):
        frames = [self.next()]
        while not wanted(frames[-1]):
            frames.append(self.next())
        return frames


@pytest.fixture
def session(server):
    with ExitStack() as sockets:

        def open_session(name=None, origin=None, **login):
            url = f"{server.url.replace('http', 'ws')}/v0/session"
            opened = Session(
                sockets.enter_context(connect(url, origin=origin, proxy=None, max_queue=None))
            )
            if name:
                opened.welcome = opened.ask("login", actor=name, passphrase=PASSPHRASE, **login)
            return opened

        yield open_session


def is_observation(frame):
    return frame["type"] == "observation"


def says(words):
    return lambda frame: frame.get("event", {}).get("payload", {}).get("words") == words


def test_before_a_login_only_ping_works_and_a_bad_frame_leaves_the_socket_open(session):
    socket = session()
    assert socket.hello == {
        "type": "hello",
        "world": "disremembered",
        "protocol": "moondial-session/0",
    }
    for bad in ("{", '{"type": "dance"}', "[" * 10_000, b"\xff", ""):
        socket.socket.send(bad)
        assert socket.next().keys() == {"type", "error", "detail"}
    assert socket.ask("ping", id=[1]) == {"type": "pong", "id": [1]}
    assert {"type": "result", "ok": False}.items() <= socket.ask(
        "command", id=1, command="look"
    ).items()
    assert socket.ask("subscribe", id=2, query=HERE)["detail"] == {"reason": "not_logged_in"}
    assert socket.ask("login", actor="ada", passphrase="short")["type"] == "error"


def test_a_result_comes_first_then_its_events_then_the_subscriptions_that_it_touched(session):
    ada = session("ada", admin=TOKEN)
    assert (ada.welcome["fresh"], ada.welcome["admin"]) == (True, True)
    ada.ask("subscribe", id="here", query=HERE)
    ada.ask(
        "subscribe", id="fog", query={"root": {"room": "fogbank"}, "relations": {"contents": {}}}
    )
    assert (
        ada.ask("command", id=1, command="travel", args=["north"])["result"]["room"]
        == "Lantern Row"
    )
    assert ada.pushed == []
    *events, observation = ada.until(is_observation)
    assert [it["event"]["kind"] for it in events] == [
        "gate.message",
        "store.entity_moved",
        "gate.reply",
    ]
    assert (observation["id"], observation["root"]["id"]) == ("here", 5)
    ada.ask("ping", id=2)
    assert ada.pushed == []


def test_an_action_at_another_door_is_pushed_and_only_what_it_touched_runs_again(session, server):
    terminal, bo = server.terminal("walker"), session("bo", events="addressed")
    bo.ask("subscribe", id="here", query=HERE)
    bo.ask("subscribe", id="window", query={"root": "window", "relations": {"contents": {}}})
    bo.ask("subscribe", id="self", query={"root": "self", "timed": "curve"})
    terminal.ask("n")
    told, observation = bo.until(is_observation)
    assert told["event"]["payload"]["to"] == "bo"
    assert "walker" not in [it["owner"] for it in observation["root"]["relations"]["contents"]]
    bo.ask("ping", id=1)
    assert bo.pushed == []
    bo.ask("unsubscribe", id="window")
    bo.ask("unsubscribe", id="here")
    server.command("bo", "pto")
    assert bo.until(is_observation)[-1]["root"]["components"]["disremembered.body"]["hp"]["paused"]


def test_a_failed_first_run_is_not_kept_and_there_are_at_most_eight(session):
    cy = session("cy")
    assert cy.ask("subscribe", id=0, query={"root": "moon"})["detail"]["reason"] == "unknown_root"
    for number in [*range(1, 9), 8]:
        assert is_observation(cy.ask("subscribe", id=number, query=HERE))
    assert cy.ask("subscribe", id=9, query=HERE)["detail"]["reason"] == "too_many_subscriptions"


@pytest.mark.parametrize("events", ["all", "addressed"])
def test_a_client_that_resumes_from_its_cursor_misses_nothing_and_sees_nothing_twice(
    session, server, events
):
    talker, first = server.terminal("talker"), session("dee", events=events)
    talker.ask("say 0")
    cursor = first.until(says("0"))[-1]["event"]["seq"]
    first.socket.close()
    talker.socket.sendall(b"".join(b"say %d\n" % number for number in range(1, 2000)))
    talker.until('"1400"')  # the rest is said while it catches up
    frames = session("dee", after=cursor, events=events).until(says("1999"))
    heard = [it["event"]["payload"]["words"] for it in frames if "words" in it["event"]["payload"]]
    assert heard == [str(number) for number in range(1, 2000)]


def test_a_reset_passphrase_ends_the_session(session, server):
    eve = session("eve")
    server.command("ada", "forget eve", ADMIN)
    server.command("ada", "say after")
    with pytest.raises(ConnectionClosed):
        eve.until(says("after"))


def test_a_page_from_another_origin_cannot_connect(session, server):
    assert session(origin=server.url).hello == session(origin="https://example.org").hello
    with pytest.raises(InvalidStatus, match="403"):
        session(origin="https://example.com")


def test_a_change_of_rules_is_announced_and_a_refused_one_is_not():
    with (
        Server("memory") as server,
        connect(f"ws{server.url[4:]}/v0/session", proxy=None) as socket,
    ):
        session = Session(socket)
        session.ask("login", actor="ada", passphrase=PASSPHRASE, events="addressed")
        for name in ("nonesuch", "emotes"):
            server.http.post("/v0/modules/unload", json={"name": name}, headers=ADMIN)
        assert session.until(lambda it: it["type"] == "redefined")[-1] == {"type": "redefined"}
        server.http.post("/v0/modules/unload", json={"name": "nonesuch"}, headers=ADMIN)
        session.socket.send('{"type": "ping"}')
        assert "redefined" not in [
            it["type"] for it in session.until(lambda it: it["type"] == "pong")
        ]
        notices = server.http.get("/v0/openapi.json").json()["x-session"]["notices"]
        assert "redefined" in notices["discriminator"]["mapping"]

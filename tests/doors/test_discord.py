import json
import queue
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from everwhile.doors.discord import as_text
from everwhile.driver.notices import notice
from everwhile.sdk import DAY
from tests.disremembered.city import City
from tests.served import Server


class StandIn(BaseHTTPRequestHandler):
    """Takes each post, and answers when the test gives it an answer."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.posts.put((time.monotonic(), body))
        status, answer = self.server.answers.get(timeout=20)
        self.send_response(status)
        self.send_header("content-length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


@pytest.fixture
def discord():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as stand_in:
        stand_in.posts, stand_in.answers = queue.Queue(), queue.Queue()
        stand_in.url = f"http://127.0.0.1:{stand_in.server_port}/api/webhooks/1/very-secret"
        threading.Thread(target=stand_in.serve_forever, args=[0.01], daemon=True).start()
        yield stand_in
        stand_in.shutdown()


def test_notices_wait_out_a_429_while_play_goes_on(discord):
    def answered(status, answer=b""):
        discord.answers.put((status, answer))
        return discord.posts.get(timeout=20)

    with Server("memory", discord_webhook=discord.url) as server:
        server.command("a_b_c", "look")
        asked, first = discord.posts.get(timeout=20)
        assert first["content"] == r"a\_b\_c has arrived for the first time."
        assert (first["username"], first["allowed_mentions"]) == ("Disremembered", {"parse": []})
        assert server.command("bo", "look")["ok"]  # Discord has not answered yet
        server.post("gate", "cy", message="hello")
        again, second = answered(429, b'{"retry_after": 0.3}')
        assert second == first
        assert again - asked >= 0.3
        assert answered(204)[1]["content"].splitlines() == [
            "bo has arrived for the first time.",
            "cy has arrived for the first time, through the gate.",
        ]
        server.command("dee", "look")
        assert answered(404)[1]["content"].startswith("dee")
        discord.answers.put((204, b""))
        assert "dropped: status 404" in server.errors()
        assert "very-secret" not in server.errors()


@pytest.mark.parametrize("written", ["@everyone", "<@123>", "https://a.example", "discord.gg/x"])
def test_a_mention_or_a_link_is_broken_up(written):
    assert written not in as_text(written).replace("\\", "")


def test_markup_is_escaped_and_kept_to_one_line():
    assert as_text("**a**\n# [b]") == r"\*\*a\*\* \# \[b\]"


def test_gifts_tiers_and_long_absences_are_notable_and_a_short_one_is_not():
    city = City()
    ada, _ = city.admin("ada"), city.join("bo")
    ada.do(f"give {ada.do('earn wisp 10')['chunk']} to bo")
    chunk = ada.do("earn wisp 100")["chunk"]
    ada.do("east")
    ada.do(f"remember {chunk} wisp")
    city.advance(DAY / 2)
    city.join("ada")
    city.advance(2 * DAY)
    city.join("bo")
    lines = [it for event in city.log.read() if (it := notice(city.world.definition, event, str))]
    assert lines[2] == "ada gave a chunk to bo."
    assert "ada gave a chunk to a wisp." in lines
    assert any(line.endswith("the wisp went from tier 0 to tier 1.") for line in lines)
    assert [line for line in lines if "back" in line] == ["bo is back after 2 days."]

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.player import arrive, enter, frames_sent, press, prompt
from tests.test_docs import block


@pytest.fixture
def elsewhere():
    """Another origin, which serves the documented example and counts who asks for it."""
    fetches = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fetches.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(block("docs/mods.md", "js").encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/census.js", fetches
        site.shutdown()


def test_in_tiles_a_door_and_a_creature_can_be_clicked(page, server):
    arrive(page, server.url, "ada", "?mod=tiles")
    tiles = page.get_by_role("region", name="Tiles")
    expect(tiles.get_by_role("button", name="Go east to The Fogbank")).to_be_visible()
    expect(page.locator("#here")).to_be_hidden()
    box = tiles.locator("canvas").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 10, box["y"] + box["height"] / 2)
    expect(tiles.get_by_role("heading")).to_have_text("The Fogbank")
    press(page, "Attack wisp")
    expect(page.locator("#you")).to_contain_text("in a fight")
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("The fog here")

    press(page, "Account: ada")
    page.get_by_role("checkbox", name="Tiles").uncheck()
    expect(tiles).to_have_count(0)
    expect(page.locator("#here")).to_be_visible()


def test_a_mod_from_another_origin_is_not_even_fetched_without_consent(
    page, server, elsewhere, errors
):
    url, fetches = elsewhere
    arrive(page, server.url, "bo")
    page.goto(f"{server.url}/play/?mod={url}")
    expect(page.get_by_role("dialog")).to_contain_text(url)
    press(page, "Do not run it")
    assert page.evaluate("(url) => import(url).catch(() => 'blocked')", url) == "blocked"
    assert fetches == []
    assert "Content Security Policy" in errors.pop()

    page.reload()
    press(page, "Run it")
    expect(page.get_by_role("region", name="Census")).to_contain_text("3 in the archive")
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text(url)
    assert fetches == ["/census.js"]


def test_public_events_are_asked_for_only_once_a_mod_listens(page, server):
    sent = frames_sent(page)
    server.command("di", "north")
    arrive(page, server.url, "cy")
    assert '"events":"addressed"' in sent[0]
    page.evaluate("moondial.on('event', (it) => moondial.print(`${it.kind} ${it.payload.text}`))")
    enter(page, "look")
    server.command("di", "say far away")
    expect(page.get_by_role("log")).to_contain_text("disremembered.say far away")


def test_in_tiles_what_does_not_fit_can_be_reached(page, server):
    crowd = [f"extra{it}" for it in range(13)]  # a phone has room for 12
    for name in crowd:
        server.post("login", name)
    page.set_viewport_size({"width": 390, "height": 844})
    arrive(page, server.url, "eve", "?mod=tiles")
    press(page, "More here than fits")
    page.get_by_role("button", name=f"Tell {crowd[-1]}").click()
    expect(prompt(page)).to_have_value(f"tell {crowd[-1]} ")
    press(page, "Show the tiles")
    expect(page.locator("#here")).to_be_hidden()

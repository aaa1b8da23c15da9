import re
import shutil
from urllib.parse import quote

import pytest

from everwhile.doors.page_files import WEB
from everwhile.kernel.problems import DefinitionError
from everwhile.modules import blueprint, loader
from tests.served import ADMIN

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def scripts_allowed(response):
    return re.search(r"script-src ([^;]*)", response.headers["content-security-policy"])[1]


def test_the_root_is_a_page_for_a_browser_and_clear_for_curl(server):
    page, text = server.http.get("/", headers=BROWSER), server.http.get("/")
    assert page.text.startswith("<!doctype html>")
    assert text.text.startswith("FROM: ")
    assert all("Accept" in it.headers["vary"] for it in (page, text))


@pytest.mark.parametrize("path", ["/", "/play", "/operator/", "/w/disremembered/play"])
def test_every_page_has_a_strict_policy(server, path):
    page = server.http.get(path, headers=BROWSER, follow_redirects=True)
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert page.headers["content-security-policy"].startswith("default-src 'none';")
    assert "unsafe" not in page.headers["content-security-policy"]
    assert scripts_allowed(page) == "'self'"


def test_only_the_pages_own_files_are_served_and_each_only_once(server):
    for path in ("/play/%2e%2e/%2e%2e/__init__.py", "/play/mods", "/shared/"):
        assert server.http.get(path).status_code == 404
    tag = server.http.get("/play/main.js").headers["etag"]
    assert server.http.get("/play/main.js", headers={"If-None-Match": tag}).status_code == 304


@pytest.mark.parametrize(
    ("mod", "consented", "allowed"),
    [
        ("https://mods.example/a.js", "https://mods.example/a.js", "'self' https://mods.example"),
        ("https://mods.example/a.js", "https://mods.example/b.js", "'self'"),
        ("https://mods.example/a.js", "", "'self'"),
        ("https://a 'unsafe-inline'/", "https://a 'unsafe-inline'/", "'self'"),
    ],
)
def test_the_policy_admits_only_the_mod_that_was_consented_to(server, mod, consented, allowed):
    cookie = {"Cookie": f"everwhile_mod={quote(consented, safe='')}"}
    page = server.http.get("/play/", params={"mod": mod}, headers=cookie)
    assert scripts_allowed(page) == allowed


def test_the_overview_is_the_admin_s_and_holds_nobody_s_words(server):
    assert server.http.get("/v0/overview").status_code == 403
    before = server.http.get("/v0/overview", headers=ADMIN).json()
    server.command("newcomer", "say a private matter")
    answer = server.http.get("/v0/overview", headers=ADMIN)
    after = answer.json()
    assert after["arrivals"]["http"] == before["arrivals"].get("http", 0) + 1
    assert after["gate"]["messages"] == before["gate"]["messages"] + 1
    assert after["gate"]["latest"][0]["sender"] == "newcomer"
    assert "private matter" not in answer.text


def test_the_pages_name_no_game():
    for path in WEB.rglob("*.*"):
        assert not re.search("disremembered|chunk|palace", path.read_text(), re.IGNORECASE), path


def test_every_room_and_creature_of_disremembered_is_drawn():
    source = loader.load_world("disremembered")
    art, atlas = source.data["sprites"], source.definition.page.atlas
    assert atlas.name == art["atlas"]
    assert set(atlas.frames) == {*source.data["rooms"], *source.data["creatures"], *art["tints"]}


@pytest.mark.parametrize(
    ("file", "right", "wrong", "complaint"),
    [
        ("page.yaml", "body.max_hp", "body.max_hq", "Did you mean body.max_hp"),
        ("page.yaml", "{chunk.source}", "{chunk.sauce}", "chunk.sauce"),
        ("page.yaml", "command: retreat", "command: flee", "verb.*flee"),
        ("page.yaml", "root: palace", "root: room", "root.*room"),
        ("page.yaml", "tagline:", "tag_line:", "tag_line"),
        ("atlas.yaml", "......nnnn......", "......nnnn.....", "citizen is not 16 by 16"),
        ("atlas.yaml", "......nnnn......", "......ZZZZ......", "citizen uses Z"),
    ],
)
def test_a_mistake_in_a_page_stops_the_load(tmp_path, monkeypatch, file, right, wrong, complaint):
    monkeypatch.setattr(blueprint, "WORLDS", shutil.copytree(blueprint.WORLDS, tmp_path / "worlds"))
    path = blueprint.WORLDS / "disremembered" / file
    path.write_text(path.read_text().replace(right, wrong, 1))
    with pytest.raises(DefinitionError, match=complaint):
        loader.load_world("disremembered")

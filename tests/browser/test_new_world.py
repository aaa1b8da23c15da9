"""The page of a world straight from `everwhile new`, which is private and declares no page."""

from playwright.sync_api import expect

from everwhile.cli.new import new
from tests.browser.player import arrive, press
from tests.served import ADMIN, Server


def test_a_new_world_is_played_by_clicks_and_follows_an_edit_of_its_file(page, tmp_path):
    new(folder := tmp_path / "moor")
    with Server("memory", folder) as server:
        arrive(page, server.url, "ada")
        figures, held = page.locator("#figures"), page.locator("#window")
        expect(figures.locator(".figure-name")).to_have_text(["brass lamp", "bell"])
        expect(figures.locator("svg.sprite")).to_have_count(2)
        figures.get_by_text("bell").click()
        expect(page.locator(".menu:popover-open button")).to_have_text(["Ring", "Examine"])
        server.command("bo", "ring bell")
        expect(figures).to_contain_text("rings: 1")
        press(page, "Ring bell")
        expect(figures).to_contain_text("rings: 2")
        figures.get_by_text("brass lamp").click()
        press(page, "Take brass lamp")
        expect(held.get_by_role("button")).to_have_text(["Carrying", "Light", "Examine", "Drop"])
        press(page, "Light brass lamp")
        expect(held).to_contain_text("/ 100")
        press(page, "north Unexplored")
        expect(page.locator("#exits button")).to_have_text(["east Unexplored", "south The Gate"])
        expect(page.locator("#map-count")).to_have_text("2 rooms seen")

        file = folder / "world.yaml"
        page_key = "page: {suggestions: [light lamp], holdings: [{title: Pockets, root: self}]}\n"
        file.write_text(file.read_text().replace("title: Moor", "title: High Moor") + page_key)
        assert server.http.post("/v0/modules/reload", json={}, headers=ADMIN).is_success
        expect(page).to_have_title("The Garden · High Moor")
        expect(page.locator("#completions button")).to_have_text(["light lamp"])
        expect(held).to_contain_text("Pockets")
        page.goto("about:blank")

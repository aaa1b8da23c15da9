"""The page of a world straight from `everwhile new`, which is private and declares no page."""

from itertools import combinations

from playwright.sync_api import expect

from everwhile.cli.new import new
from tests.authoring.folders import RULES, WORLD, write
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


SELL = """
from everwhile.worlds.common.things import Carried
@rules.command
def sell(turn: Turn, thing: Carried) -> str: return "Sold."
"""
# Where each text of the latest drawing lies, as left, right and baseline.
SPY_ON_LABELS = """
const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  fillRect(...box) {
    if (box[2] > 200) window.labels = {};
    fillRect.apply(this, box);
  },
  fillText(text, x, y, most) {
    const half = Math.min(this.measureText(text).width, most) / 2;
    window.labels[text] = [x - half, x + half, y];
    fillText.call(this, text, x, y, most);
  },
});
"""


def test_tiles_keeps_names_apart_and_offers_a_carried_verb_only_in_hand(page, tmp_path):
    names = ["tomato plant", "copper kettle", "a very long folded note of hand"]
    world = WORLD.replace("north: tower", "north: tower, northeast: tower, down: tower")
    world += "".join(f"  t{n}: {{name: {it}, in: shore}}\n" for n, it in enumerate(names))
    page.add_init_script(SPY_ON_LABELS)
    with Server("memory", write(tmp_path, world, RULES + SELL)) as server:
        arrive(page, server.url, "ada", "?mod=tiles")
        expect(page.get_by_role("button", name="Take copper kettle")).to_be_visible()
        labels = page.evaluate("labels")
        assert labels["northeast"][0] > labels["north"][1]
        for one, other in combinations(labels.values(), 2):
            assert one[1] < other[0] or other[1] < one[0] or abs(one[2] - other[2]) > 5
        press(page, "Take copper kettle")
        expect(page.get_by_role("log")).to_contain_text("take copper kettle")
        press(page, "Sell copper kettle")
        expect(page.get_by_role("log")).to_contain_text("Sold.")
        page.goto("about:blank")

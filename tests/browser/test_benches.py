import json

from playwright.sync_api import expect

from tests.browser.player import arrive, press


def test_a_message_is_checked_row_by_row_tried_and_sent(page, server):
    arrive(page, server.url, "ada")
    press(page, "Compose")
    press(page, "Add DO")
    press(page, "Add ASK")
    speech, walk, question = (page.locator(".statement").nth(it) for it in range(3))
    words = 'she said "go"  [src:x] FROM: \\u{41} 👩‍👩‍👧'
    speech.get_by_label("Verb").select_option("say")
    speech.get_by_label("text").fill(words)
    walk.get_by_label("Verb").select_option("travel")
    question.get_by_label("Question").fill("Where is ada")
    expect(question.locator(".findings")).to_contain_text("CL-A1")
    expect(walk.locator(".findings")).to_contain_text("Too few arguments")
    expect(speech.locator(".findings")).to_be_empty()

    walk.get_by_label("exit").fill("north")
    question.get_by_label("Question").fill("Where is ada?")
    expect(page.locator("#verdict")).to_have_text("PASS, score 100")
    press(page, "Dry run")
    expect(page.locator("#report")).to_contain_text("can run travel")
    assert server.command("ada", "look")["result"]["room"] == "The Threshold"

    press(page, "Send to the gate")
    expect(page.locator("#report li").first).to_contain_text("Statement 1 ran say")
    assert words in page.locator("#report .quote").first.text_content()
    expect(page.locator("#report li").last).to_contain_text("is in Lantern Row")


def test_a_query_is_built_edited_refused_and_mended(page, server):
    arrive(page, server.url, "bo")
    press(page, "Observe")
    page.get_by_role("combobox", name="Root").select_option("room")
    page.get_by_label("room key").select_option("archive")
    page.get_by_role("checkbox", name="creature").check()
    press(page, "Add filter")
    page.get_by_label("Filter field").select_option("creature.xp")
    page.get_by_label("Filter op").select_option(">=")
    page.get_by_label("Filter value").fill("20")
    page.get_by_label("Page size").fill("2")
    editor = page.get_by_label("Query as JSON")
    query = json.loads(editor.input_value())
    assert query["root"] == {"room": "archive"}
    assert query["relations"]["contents"] == {
        "kinds": ["creature"],
        "where": {"field": "disremembered.creature.xp", "op": ">=", "value": 20},
        "page": {"size": 2},
    }
    inklings = page.locator("#query-result .node > summary", has_text="inkling")
    press(page, "Run query")
    expect(inklings).to_have_count(2)
    press(page, "Next page of contents")
    expect(inklings).to_have_count(1)

    editor.fill("{")
    press(page, "Run query")
    expect(page.locator("#query-error")).to_contain_text("bad_json")
    editor.fill('{"root": "self", "select": {"disremembered.body": ["max_hq"]}}')
    expect(page.get_by_role("combobox", name="Root")).to_have_value("self")
    press(page, "Run query")
    expect(page.locator("#query-error")).to_contain_text("unknown_field")
    press(page, "Use max_hp")
    expect(page.locator("#query-result dd").last).to_have_text("30")


def test_on_a_phone_the_answer_to_a_query_comes_into_view(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    arrive(page, server.url, "cy")
    press(page, "Observe")
    page.get_by_label("Query as JSON").press("Control+Enter")
    expect(page.locator("#query-result dd").nth(3)).to_be_in_viewport()

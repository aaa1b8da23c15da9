"""An open page keeps up with its world's rules."""

from playwright.sync_api import expect

from tests.browser.player import arrive, press, prompt
from tests.sandbox.test_swaps import HUES, LAMPS
from tests.served import ADMIN, Server


def change(server, deed, **body):
    answer = server.http.post(f"/v0/modules/{deed}", json={**body, "consent": True}, headers=ADMIN)
    assert answer.is_success, answer.text


def code(source):
    return {"main": "lamps", "files": {"lamps.py": source}}


def test_completion_compose_and_observe_follow_a_load_a_swap_and_an_unload(page):
    with Server("memory", "--trust") as server:
        arrive(page, server.url, "ada")
        prompt(page).fill("lig")
        change(server, "load", code=code(LAMPS))
        expect(page.locator("#completions button")).to_have_text(["light"])

        press(page, "Compose")
        verb, message = page.locator(".statement").get_by_label("Verb"), page.locator("#message")
        verb.select_option("say")
        page.locator(".statement").get_by_label("text").fill("half a thought")
        change(server, "swap", code=code(HUES))
        expect(verb).to_contain_text("tint")
        expect(message).to_contain_text("half a thought")
        expect(page.locator("#query-form")).to_contain_text("lamp")

        verb.select_option("tint")
        change(server, "unload", name="lamps")
        expect(verb).not_to_contain_text("tint")
        expect(message).to_contain_text("ada MUST look.")
        page.goto("about:blank")

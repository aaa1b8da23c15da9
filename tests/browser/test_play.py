import re

from playwright.sync_api import expect

from tests.browser.player import arrive, enter, frames_sent, press, prompt, sign_in, stored
from tests.served import ADMIN, PASSPHRASE, TOKEN


def test_a_newcomer_finds_the_world_wins_a_fight_and_watches_it_fade(page, server):
    sent = frames_sent(page)
    page.goto(server.url)
    page.get_by_role("link", name="Play Disremembered").click()
    expect(page.locator("#glimpse")).to_contain_text("A doorway stands here")
    expect(page.locator("#game")).to_be_hidden()
    sign_in(page, "ada")
    press(page, "east The Fogbank")
    expect(page.locator("#map")).to_contain_text("2 rooms seen")

    page.get_by_role("button", name="Attack wisp").first.click()
    expect(page.locator("#you")).to_contain_text("in a fight")
    for _ in range(2):  # three blows of at least 3 are the end of any wisp
        enter(page, "attack")
    expect(page.get_by_role("log")).to_contain_text("You gain chunk-")
    expect(page.locator("#window li")).to_have_count(1)

    level, asked = page.locator("#window .figure"), len(sent)
    expect(level).to_have_text(re.compile(r"^1[45]\.\d{3}$"))
    expect(level).not_to_have_text(level.inner_text())
    assert [it for it in sent[asked:] if "query" in it] == []

    page.get_by_role("button", name="Shelve chunk-").click()
    expect(level).to_have_text("0.000")
    press(page, "Palace")
    expect(page.get_by_role("button", name="Reminisce chunk-")).to_be_visible()


def test_the_prompt_completes_recalls_and_shows_clear(page, server):
    arrive(page, server.url, "bo")
    expect(page.locator("#exits li")).to_have_count(2)
    for keys, line in [("tra", "travel "), ("n", "travel north ")]:
        page.keyboard.type(keys)
        page.keyboard.press("Tab")
        expect(prompt(page)).to_have_value(line)
    page.keyboard.press("Tab")  # there is nothing more to complete, so it is no trap
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_focused()
    page.get_by_label("Show CLEAR").check()
    prompt(page).press("Enter")
    expect(page.get_by_role("log")).to_contain_text("[DO] bo MUST travel north.")

    prompt(page).dispatch_event("keydown", {"key": "ArrowUp", "isComposing": True})
    expect(prompt(page)).to_have_value("")
    prompt(page).press("ArrowUp")
    expect(prompt(page)).to_have_value("travel north")


def test_players_words_stay_text_and_a_phone_does_not_scroll_sideways(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    arrive(page, server.url, "阿澜")
    words = f'<img src=x onerror="alert(1)"> 「你好」 {"w" * 200}'
    server.command("mallory", f"say {words}")
    expect(page.get_by_role("log")).to_contain_text(words)
    assert page.locator("img").count() == 0
    for view in ("You", "Compose", "Observe", "Play"):
        press(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.get_by_role("main")).to_have_count(1)
    expect(prompt(page)).to_be_in_viewport(ratio=1)

    press(page, "You")
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator("#views [aria-current=true]")).to_have_text("Play")
    expect(page.get_by_role("main")).to_have_count(1)


def test_secrets_are_not_sent_echoed_or_kept(page, server, errors):
    sent = frames_sent(page)
    arrive(page, server.url, "cy")
    enter(page, f"LOGIN di {PASSPHRASE}")
    expect(page.locator("#you h2")).to_have_text("di")
    enter(page, f"admin {TOKEN}")
    expect(page.get_by_role("log")).to_contain_text("You are an admin here.")
    enter(page, f"passphrase {PASSPHRASE} a-new-passphrase")
    page.get_by_label("Current passphrase").fill(PASSPHRASE)
    page.get_by_label("New passphrase").fill("a-new-passphrase")
    press(page, "Change")
    expect(page.get_by_role("dialog")).to_be_hidden()
    enter(page, "say still here")
    expect(page.get_by_role("log")).to_contain_text('You say, "still here"')
    traces = [stored(page), page.content(), *(it for it in sent if '"command"' in it)]
    assert not re.search(f"{PASSPHRASE}|{TOKEN}|a-new-passphrase", "".join(traces))

    page.reload()
    expect(page.locator("#you h2")).to_have_text("di")
    with page.expect_response("**/v0/logout") as logout:
        enter(page, "logout")
    assert logout.value.ok
    assert "token" not in stored(page)
    sign_in(page, "di")
    expect(page.locator("#sign-in-error")).to_contain_text("passphrase")
    assert "401" in errors.pop()


def test_a_lost_answer_is_asked_for_again_and_nothing_is_missed_or_repeated(page, server):
    cuts = []

    def relay(socket):
        upstream = socket.connect_to_server()

        def pass_on(frame):
            if '"result"' in frame and not cuts:
                cuts.append(frame)
                socket.close()
                upstream.close()
                server.command("gil", "tell fay while you were out")
            else:
                socket.send(frame)

        upstream.on_message(pass_on)

    page.route_web_socket("**/v0/session", relay)
    arrive(page, server.url, "fay")
    enter(page, "say once")
    expect(page.get_by_text('You say, "once"')).to_have_count(1)
    expect(page.get_by_text("while you were out")).to_have_count(1)
    rows = server.http.get("/v0/citizens", headers=ADMIN).json()["citizens"]
    assert len(cuts) == 1
    assert [it["messages"] for it in rows if it["name"] == "fay"] == [1]


def test_a_long_window_is_paged_and_its_level_counts_every_chunk(page, server):
    arrive(page, server.url, "hoarder")
    enter(page, f"admin {TOKEN}")
    page.evaluate("Promise.all([...Array(230)].map(() => moondial.command('earn', ['dust', 2])))")
    enter(page, "pto")  # so that the sum stands still
    level = page.evaluate("moondial.command('chunks')")["result"]["level"]
    assert level > 400
    expect(page.locator("#window .figure")).to_have_text(f"{level:.3f}")
    expect(page.locator("#window li")).to_have_count(25)
    first = page.locator("#window li code").first
    before = first.inner_text()
    press(page, "More held")
    expect(first).not_to_have_text(before)
    expect(page.locator("#window .figure")).to_have_text(f"{level:.3f}")


def test_the_operator_sees_new_citizens_and_traffic_and_can_ban_one(page, server, errors):
    arrive(page, server.url, "warden")
    server.terminal("rogue").ask("look")
    page.goto(f"{server.url}/operator/")
    expect(page.get_by_label("Admin token")).to_be_focused()
    page.get_by_label("Admin token").fill("密码")
    expect(page.locator("#unlock input:invalid")).to_have_count(1)
    page.get_by_label("Admin token").fill("a-wrong-token")
    press(page, "Unlock")
    expect(page.get_by_role("alert")).to_have_text("That is not the admin token.")
    expect(page.locator("#desk")).to_be_hidden()
    assert "403" in errors.pop()

    page.get_by_label("Admin token").fill(TOKEN)
    press(page, "Unlock")
    rogue = page.get_by_role("rowheader", name="rogue")
    expect(rogue).to_have_text("rogue new")
    expect(page.locator("#desk")).to_be_focused()
    expect(page.locator("#arrivals li", has_text="terminal")).to_have_text("terminal1")
    expect(page.get_by_role("row", name="warden").get_by_role("cell").first).to_have_text("session")
    expect(page.locator("#latest li").first).to_contain_text("rogue")
    press(page, "Mark all as seen")
    press(page, "ban rogue")
    expect(rogue).to_have_text("rogue banned")


def test_a_login_that_does_not_arrive_takes_the_name_and_no_more(server):
    replies = [server.post("login", it, arrive=False).json() for it in ("Shy", "SHY")]
    assert [(it["actor"], it["fresh"]) for it in replies] == [("Shy", True), ("Shy", True)]
    assert "Shy" not in server.http.get("/v0/citizens", headers=ADMIN).text
    assert server.command("shy", "look")["ok"]
    assert not server.post("login", "shy", arrive=False).json()["fresh"]


def test_a_click_that_is_refused_out_of_sight_of_the_terminal_shows_why(page, server):
    for line in ("east", "south", "attack ragpicker"):  # other tests leave the wisps wounded
        server.command("ivy", line)
    arrive(page, server.url, "ivy")
    press(page, "Observe")
    page.locator("#chart .near", has_text="Fogbank").click()
    expect(page.get_by_text("will not let you leave")).to_be_visible()

"""What a person does at the play page."""

from playwright.sync_api import expect

from tests.served import PASSPHRASE


def sign_in(page, name, passphrase=PASSPHRASE):
    form = page.locator("#sign-in")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Passphrase").fill(passphrase)
    form.get_by_role("button", name="Enter").click()


def arrive(page, url, name, query=""):
    page.goto(f"{url}/play/{query}")
    sign_in(page, name)
    expect(page.locator("#you h2")).to_have_text(name)


def prompt(page):
    return page.get_by_role("textbox", name="Command")


def enter(page, line):
    prompt(page).fill(line)
    prompt(page).press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")


def frames_sent(page):
    """A list that grows with each frame that the page sends from now on."""
    sent = []

    def note(frame):  # Playwright cannot take a built-in method as a listener
        sent.append(frame)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.served import Server

PATIENCE_MS = 20_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


# Not for the whole session: while Playwright is open, no other test in its thread can run a loop.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="module")
def server():
    with Server("memory", "--no-rate-limits") as server:
        yield server


@pytest.fixture
def errors():
    """What the console complained of. A test that provokes a complaint takes it out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, errors):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda it: it.type == "error" and errors.append(it.text))
        context.on("weberror", lambda it: errors.append(it.error.stack))
        yield context.new_page()

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving

PATIENCE = 20_000  # Milliseconds. CI machines are slow and busy.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LAPTOP = {"width": 1366, "height": 850}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    """Playwright holds an event loop in this thread, so it stops before other folders' tests run."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def server():
    """`.url` and `.access` of a new app. Override it with `serving(shared=True)` to test sharing."""
    with serving() as served:
        yield served


@pytest.fixture
def new_page(browser, server):
    """Opens a page with cookies of its own. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def new_page(**options):
        contexts.append(browser.new_context(**{"base_url": server.url, "viewport": LAPTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()

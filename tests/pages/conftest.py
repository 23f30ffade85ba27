"""The program, the browser, and pages that fail a test if they complain or use the network."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, sync_playwright

from support import Kings, Tab

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def kings(tmp_path_factory: pytest.TempPathFactory) -> Kings:
    program = shutil.which(os.environ.get("KINGS", ""))
    if program is None:
        pytest.exit("set KINGS to the kings program, such as target/debug/kings", returncode=2)
    return Kings(Path(program).resolve(), tmp_path_factory.mktemp("pages"))


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.exit("chromium is not on PATH", returncode=2)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_tab(browser: Browser) -> Tab:
    """Opening a tab takes longer than most tests do."""
    return Tab(browser.new_page(offline=True))


@pytest.fixture
def tab(shared_tab: Tab) -> Iterator[Tab]:
    yield shared_tab
    shared_tab.assert_quiet()


@pytest.fixture
def timed_tab(browser: Browser) -> Iterator[Tab]:
    """A tab whose clock the test can wind on."""
    tab = Tab(browser.new_page(offline=True))
    tab.page.clock.install()
    yield tab
    tab.page.close()
    tab.assert_quiet()

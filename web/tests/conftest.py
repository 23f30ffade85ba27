"""The built app in a browser. A console error or an outside request fails any test.

Run `web/build` first, and set KINGS to the program.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, sync_playwright

from browsing import DESKTOP, DIST, PHONE, PROGRAMS, App, Host, launch
from support import Kings


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--browser", choices=list(PROGRAMS), default="chromium")


@pytest.fixture
def kings(tmp_path: Path) -> Kings:
    """The program, run in the test's `tmp_path`."""
    program = shutil.which(os.environ.get("KINGS", ""))
    if program is None:
        pytest.exit("set KINGS to the kings program, such as target/debug/kings", returncode=2)
    return Kings(Path(program).resolve(), tmp_path)


@pytest.fixture(scope="session")
def browser(pytestconfig: pytest.Config) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = launch(playwright, pytestconfig.getoption("browser"))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def host(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Host]:
    if not (DIST / "index.html").exists():
        pytest.exit("run web/build first", returncode=2)
    host = Host(tmp_path_factory.mktemp("host"))
    yield host
    host.stop()


@pytest.fixture
def new_app(browser: Browser, host: Host) -> Iterator[Callable[..., App]]:
    """Makes an `App` with nothing stored, as on another device."""
    apps: list[App] = []

    def new(width: int = DESKTOP, url: str = host.url) -> App:
        apps.append(App(browser, url, width))
        return apps[-1]

    yield new
    for app in apps:
        app.context.close()
    for app in apps:
        app.assert_quiet()


@pytest.fixture(params=[PHONE, DESKTOP])
def app(request: pytest.FixtureRequest, new_app: Callable[..., App]) -> App:
    """Runs the test at both widths."""
    return new_app(request.param)


@pytest.fixture
def phone(new_app: Callable[..., App]) -> App:
    return new_app(PHONE)


@pytest.fixture
def desktop(new_app: Callable[..., App]) -> App:
    return new_app(DESKTOP)

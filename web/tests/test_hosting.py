"""The app works wherever it is put. All other tests find it in a subfolder of a static host."""

import time
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import DIST, App, Host
from designing import link, wait_for_games
from support import PATIENCE


@pytest.mark.firefox
def test_the_page_alone_works_from_disk(new_app: Callable[..., App], tmp_path: Path) -> None:
    page = tmp_path / "kings.html"
    page.write_bytes((DIST / "index.html").read_bytes())
    app = new_app(url=page.as_uri())
    app.visit(link())
    wait_for_games(app, 300)


@pytest.mark.firefox
def test_once_loaded_it_works_and_reloads_without_its_host(
    new_app: Callable[..., App], tmp_path: Path
) -> None:
    host = Host(tmp_path)
    app = new_app(url=host.url)
    try:
        app.visit("#play").evaluate("navigator.serviceWorker.ready.then(() => null)")
    finally:
        host.stop()
    app.visit(link())
    wait_for_games(app, 300)
    app.reload()
    wait_for_games(app, 300)


FOLDER, INDEX = Host.FOLDER, Host.FOLDER + "index.html"
BARE = FOLDER.rstrip("/")
IS_READY = """async () => {
    const [registration] = await navigator.serviceWorker.getRegistrations();
    return registration?.active?.state === "activated";
}"""


def visit_until_kept(app: App, address: str) -> None:
    app.page.goto(address)
    deadline = time.monotonic() + PATIENCE / 1000
    while not app.page.evaluate(IS_READY):
        assert time.monotonic() < deadline, "the service worker did not start"
        app.page.wait_for_timeout(50)


def forgive_requests(app: App) -> None:
    """The test's own host is asked for other paths than usual."""
    app.requests = [url for url in app.requests if not url.startswith(app.url.rstrip("/"))]


@pytest.mark.parametrize(
    ("quirks", "path"),
    [
        ({"redirects": {FOLDER: INDEX}}, FOLDER),
        ({"redirects": {INDEX: FOLDER}}, INDEX),
        ({"redirects": {FOLDER: "/games/"}}, INDEX),
        ({"statuses": {FOLDER: 403}}, INDEX),
        ({"redirects": {FOLDER: BARE, INDEX: BARE}, "files": {BARE: INDEX}}, BARE),
    ],
)
def test_it_reloads_offline_on_ordinary_hosts(
    new_app: Callable[..., App], tmp_path: Path, quirks: dict[str, object], path: str
) -> None:
    host = Host(tmp_path)
    vars(host).update(quirks)
    app = new_app(url=host.url)
    try:
        visit_until_kept(app, host.url.replace(FOLDER, path))
    finally:
        host.stop()
    app.reload()
    expect(app.button("Start")).to_be_visible()
    forgive_requests(app)


def test_the_copy_serves_while_the_host_is_down_and_follows_it_afterwards(
    new_app: Callable[..., App], tmp_path: Path
) -> None:
    host = Host(tmp_path)
    app = new_app(url=host.url)
    visit_until_kept(app, host.url)
    host.statuses[FOLDER] = 503
    app.reload()
    expect(app.button("Start")).to_be_visible()
    host.statuses.clear()
    publish_again(tmp_path)
    app.reload()
    expect(app.page.get_by_text("A new version")).to_be_visible()
    host.stop()
    forgive_requests(app)


def publish_again(root: Path) -> None:
    page = root / INDEX.lstrip("/")
    page.write_text(page.read_text().replace("<noscript>", "<p>A new version</p><noscript>", 1))


def test_a_full_cache_neither_fails_the_page_nor_keeps_it_stale(
    new_app: Callable[..., App], tmp_path: Path
) -> None:
    host = Host(tmp_path)
    app = new_app(url=host.url)
    visit_until_kept(app, host.url)
    quota = {"origin": host.url.removesuffix(FOLDER), "quotaSize": 1}
    app.context.new_cdp_session(app.page).send("Storage.overrideQuotaForOrigin", quota)
    publish_again(tmp_path)
    app.reload()
    expect(app.page.get_by_text("A new version")).to_be_visible()
    host.stop()
    # The cache was indeed too full for the new version.
    app.reload()
    expect(app.button("Start")).to_be_visible()
    expect(app.page.get_by_text("A new version")).to_have_count(0)
    forgive_requests(app)


def test_the_licences_are_in_the_page_and_beside_it(desktop: App, tmp_path: Path) -> None:
    desktop.visit()
    licences = desktop.download("Licences", tmp_path).read_text()
    assert licences == (DIST / "licences.txt").read_text()
    for name in ["Jason Miller", "serde_json"]:
        assert name in licences

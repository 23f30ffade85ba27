"""The app works wherever it is put. All other tests find it in a subfolder of a static host."""

from collections.abc import Callable
from pathlib import Path

import pytest

from browsing import DIST, App, Host
from designing import link, wait_for_games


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
